-- Each script begins with this one. It takes one JSON object, and returns one.
--
-- META      a hash: `server`, the run id of the Redis that holds the data; `clock`, and the real time that it was last `wound`;
--           and `since`, the clock when that Redis took over
-- NODES     a hash, from the id of each registration to its record. A node is alive while it has one.
-- FACTS     a sorted set of key .. id .. value: what each node has said. A value begins with a time.
-- OWNED     a sorted set of id .. key, by which a dead node's facts are found
-- GONE      a set of the ids whose facts are still to be cleared away
-- PROMISES  a sorted set of pool .. id .. client .. quest: the seats that joins on their way will take
-- DUE       the same members, scored by when they lapse
--
-- An id is that of a process and then a count of its registrations. The sorted sets, DUE aside, are read by prefix.
local META, NODES, FACTS, OWNED, GONE, PROMISES, DUE = unpack(KEYS)
local KEY_LENGTH, ID_LENGTH, PROCESS_LENGTH, TIME_LENGTH = 22, 20, 12, 13

local args = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local nowMs = time[1] * 1000 + math.floor(time[2] / 1000)

local function answer(verdict, details)
  details = details or {}
  details.verdict = verdict
  return cjson.encode(details)
end

-- No text has the byte 255.
local function startingWith(prefix)
  return '[' .. prefix, '(' .. prefix .. '\255'
end

local function firstStartingWith(set, prefix, count)
  local from, to = startingWith(prefix)
  return redis.call('ZRANGEBYLEX', set, from, to, 'LIMIT', 0, count)
end

local function isOwn(id)
  return id:sub(1, PROCESS_LENGTH) == args.id:sub(1, PROCESS_LENGTH)
end

local function readClock()
  return tonumber(redis.call('HGET', META, 'clock')) or 0
end

local knownNodes
local function nodes()
  if not knownNodes then
    knownNodes = {}
    local fields = redis.call('HGETALL', NODES)
    for i = 1, #fields, 2 do knownNodes[fields[i]] = cjson.decode(fields[i + 1]) end
  end
  return knownNodes
end

local function save(node)
  redis.call('HSET', NODES, node.id, cjson.encode(node))
  if knownNodes then knownNodes[node.id] = node end
end

local function drop(id)
  redis.call('HDEL', NODES, id)
  redis.call('SADD', GONE, id)
  if knownNodes then knownNodes[id] = nil end
end

local function isSilent(node)
  return nowMs - node.seenMs > node.lateMs
end

local function isLate(node)
  return not node.isReady or isSilent(node)
end

-- Returns what each living node has said under a key. A fact counts for nothing once its registration is gone.
local function factsAt(key)
  local found = {}
  for _, member in ipairs(redis.call('ZRANGEBYLEX', FACTS, startingWith(key))) do
    local node = nodes()[member:sub(KEY_LENGTH + 1, KEY_LENGTH + ID_LENGTH)]
    if node then
      local value = member:sub(KEY_LENGTH + ID_LENGTH + 1)
      found[#found + 1] = { node = node, ms = tonumber(value:sub(1, TIME_LENGTH)), rest = value:sub(TIME_LENGTH + 1) }
    end
  end
  return found
end

local function state(key, value)
  redis.call('ZREMRANGEBYLEX', FACTS, startingWith(key .. args.id))
  redis.call('ZADD', FACTS, 0, key .. args.id .. value)
  redis.call('ZADD', OWNED, 0, args.id .. key)
end

local function retract(key, id)
  redis.call('ZREMRANGEBYLEX', FACTS, startingWith(key .. id))
  redis.call('ZREM', OWNED, id .. key)
end

local function forgetPromises(members)
  if #members == 0 then return end
  redis.call('ZREM', PROMISES, unpack(members))
  redis.call('ZREM', DUE, unpack(members))
end

