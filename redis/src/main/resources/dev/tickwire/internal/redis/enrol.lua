-- Begins a registration. It takes no players until a report has completed it, and till then any earlier one still stands.
local SLOTS = 256

local clock = readClock()

local function await(node, expires)
  node.isReady, node.isAwaited, node.expires, node.seenMs = false, true, expires, nowMs
  save(node)
end

-- Another Redis may have lost writes, or all of them. Nothing is claimed until each node has registered again or run out of lease.
if redis.call('HGET', META, 'server') ~= args.server then
  redis.call('HSET', META, 'server', args.server, 'clock', clock, 'since', clock, 'wound', nowMs)
  for _, node in pairs(nodes()) do await(node, clock + node.leaseMs) end
end

local urls = {}
for id, node in pairs(nodes()) do
  if node.url == args.node.url and not isOwn(id) then
    -- It is this node's own predecessor, unless it is still heard from.
    if not isSilent(node) then return answer('urlTaken', { lateMs = node.lateMs }) end
    drop(id)
  else
    urls[node.url] = true
  end
end

-- An empty Redis learns whom to wait for from the nodes that come back. That includes the caller, whose rooms are unsaid until
-- it completes this registration, which drops the awaited one.
local since = tonumber(redis.call('HGET', META, 'since'))
for _, node in ipairs(args.known) do
  if not urls[node.url] and clock < since + node.leaseMs then
    await(node, since + node.leaseMs)
    urls[node.url] = true
  end
end

local isTaken = {}
for id, node in pairs(nodes()) do
  if not isOwn(id) and not node.isAwaited then isTaken[node.slot] = true end
  -- One that is awaited has the first claim to its slot.
  if not isOwn(id) and args.isNew then isTaken[node.slot] = true end
end

local me = args.node
for step = 0, SLOTS - 1 do
  local slot = (me.slot + step) % SLOTS
  if not isTaken[slot] then
    me.id, me.slot, me.isReady, me.expires, me.seenMs = args.id, slot, false, clock + me.leaseMs, nowMs
    save(me)
    return answer('ok', { slot = slot })
  end
end
return answer('noSlot')
