-- Takes a node's changes. With `beatMs` it is also a heartbeat, and with `completes` the end of a registration.
local CLEARED_AT_ONCE = 2000

local record = redis.call('HGET', NODES, args.id)
local me = record and cjson.decode(record)
if not me or me.isAwaited then return answer('lapsed') end

-- Leases run on a clock that only heartbeats wind. So none ends while Redis is out of everyone's reach, or by a jump in its time.
local function windClock()
  local sinceMs = nowMs - tonumber(redis.call('HGET', META, 'wound'))
  local clock = readClock() + math.max(0, math.min(sinceMs, 2 * args.beatMs))
  redis.call('HSET', META, 'clock', clock, 'wound', nowMs)
  return clock
end

local function sweep(clock)
  for id, node in pairs(nodes()) do
    if node.expires < clock then drop(id) end
  end
  forgetPromises(redis.call('ZRANGEBYSCORE', DUE, '-inf', clock, 'LIMIT', 0, CLEARED_AT_ONCE))
  local left = CLEARED_AT_ONCE
  for _, id in ipairs(redis.call('SMEMBERS', GONE)) do
    local members = firstStartingWith(OWNED, id, left)
    for _, member in ipairs(members) do retract(member:sub(ID_LENGTH + 1), id) end
    left = left - #members
    if left == 0 then break end
    redis.call('SREM', GONE, id)
  end
end

-- What an awaited node said may be long out of date.
local function hasRival(key)
  for _, fact in ipairs(factsAt(key)) do
    if not isOwn(fact.node.id) and not fact.node.isAwaited then return true end
  end
  return false
end

local lost = {}
for _, change in ipairs(args.changes) do
  if not change.value then
    retract(change.key, args.id)
  elseif change.isExclusive and hasRival(change.key) then
    lost[#lost + 1] = change.key
  else
    state(change.key, change.value)
  end
end
forgetPromises(args.kept)

-- A node that has lost something stays unready until it has let go of that.
if args.completes and #lost == 0 then
  me.isReady = true
  for id in pairs(nodes()) do
    if isOwn(id) and id < args.id then drop(id) end
  end
end

me.status, me.seenMs = args.status, nowMs
local clock = args.beatMs and windClock()
if clock then me.expires = clock + me.leaseMs end
save(me)
if clock then sweep(clock) end
return answer('ok', { lost = lost })
