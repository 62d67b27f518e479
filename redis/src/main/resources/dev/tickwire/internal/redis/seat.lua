-- Says which node a join belongs on. If that is the caller, it also makes the join's claims.
local PROMISE_MS = 5000
local ARRIVED = string.rep('!', KEY_LENGTH)

local me = nodes()[args.id]
if not me or not me.isReady then return answer('lapsed') end
for _, node in pairs(nodes()) do
  if node.isAwaited then return answer('unsettled') end
end
me.status = args.status

local function stay(details)
  for _, key in ipairs(args.claims) do state(key, string.format('%013d', nowMs)) end
  return answer('here', details)
end

local function suits(node)
  local game = node.status.games[args.game]
  return game and (game.schema == args.schema or not args.isPacked)
end

local function sendTo(node)
  if node == me then return stay() end
  if isLate(node) then return answer('late') end
  if not suits(node) then return answer('otherSchema') end
  return answer('moved', { url = node.url })
end

-- Returns the node that has the newest fact under any of some keys.
local function holder(keys)
  local best
  for _, key in ipairs(keys) do
    for _, fact in ipairs(factsAt(key)) do
      -- A node that is registering again says everything twice, and only the older of the two is ready.
      if not best or fact.ms > best.ms or (fact.node.url == best.node.url and fact.node.isReady) then best = fact end
    end
  end
  return best and best.node
end

local function takesPlayers(node)
  local status = node.status
  return (node == me or not isLate(node)) and status.games[args.game] and status.hasRoom and not status.isDraining
end

local function hasOwnSchema(node)
  return node.status.games[args.game].schema == args.schema
end

local function mayMake(node)
  return args.makes and takesPlayers(node) and node.status.games[args.game].hasRoom
end

local function precedes(rank, other)
  for i = 1, #rank do
    if rank[i] ~= other[i] then return rank[i] < other[i] end
  end
  return false
end

local function isOwnSchemaOffered()
  for _, node in pairs(nodes()) do
    local isOpen = (node == me or not isLate(node)) and not node.status.isDraining
    if isOpen and node.status.games[args.game] and hasOwnSchema(node) then return true end
  end
  return false
end

-- Returns the node that ranks first, of those that take players and have a rank. Any with the caller's schema come before the rest.
local function first(rankOf)
  local best, bestRank
  for _, node in pairs(nodes()) do
    local rank = takesPlayers(node) and rankOf(node)
    if rank then
      table.insert(rank, 1, hasOwnSchema(node) and 0 or 1)
      if not best or precedes(rank, bestRank) then best, bestRank = node, rank end
    end
  end
  -- A client whose own version is only full is not out of date.
  if best and not suits(best) and isOwnSchemaOffered() then return nil end
  return best
end

-- Load is too noisy to tell apart two nodes that are within a tenth.
local function byLoad(tier, node, promised)
  local status = node.status
  return { tier, math.floor(status.load * 10), status.players + promised, status.instances, node == me and 0 or 1 }
end

local function byNode(key)
  local facts = {}
  for _, fact in ipairs(factsAt(key)) do facts[fact.node] = fact end
  return facts
end

local function toRoom()
  local owner = holder({ args.room })
  if owner then return sendTo(owner) end
  if not args.makes then return stay() end
  local other = not mayMake(me) and args.mayMove and first(function(node)
    return mayMake(node) and byLoad(0, node, 0)
  end)
  if other then return sendTo(other) end
  table.insert(args.claims, args.room)
  return stay()
end

local function toInstance()
  for _, node in pairs(nodes()) do
    if node.slot == args.slot and node.isReady then return sendTo(node) end
  end
  return stay()
end

local function toWatch()
  local facts = byNode(args.watch)
  return sendTo(args.mayMove and first(function(node)
    return facts[node] and { node == me and 0 or 1, facts[node].ms }
  end) or me)
end

-- A node's reports lag behind a rush of joins, so each join has a promise of a seat until a report has counted it. Promises
-- past a node's free seats will open instances there, whose other seats count as free too.
local function chooseInPool()
  local facts = byNode(args.pool)
  return first(function(node)
    local promised = redis.call('ZLEXCOUNT', PROMISES, startingWith(args.pool .. node.id))
    local free = facts[node] and tonumber(facts[node].rest) or 0
    if promised < free then return { 0, facts[node].ms } end
    if not mayMake(node) then return nil end
    return byLoad((promised - free) % args.seats > 0 and 1 or 2, node, promised)
  end)
end

local function promise(node, client)
  local member = args.pool .. node.id .. client .. args.quest
  redis.call('ZADD', PROMISES, 0, member)
  redis.call('ZADD', DUE, readClock() + PROMISE_MS, member)
  return member
end

-- A client that was sent here stays, whatever has changed meanwhile. Or a rush could use up its hops.
local function toPool()
  local sent = firstStartingWith(PROMISES, args.pool .. me.id .. args.client, 1)
  forgetPromises(sent)
  local node = args.mayMove and not (#sent > 0 and takesPlayers(me)) and chooseInPool() or me
  if node == me then
    if args.tie then table.insert(args.claims, args.tie) end
    return stay({ promise = promise(me, ARRIVED) })
  end
  if hasOwnSchema(node) then promise(node, args.client) end
  return sendTo(node)
end

local secretHolder = holder({ args.secret })
if secretHolder and secretHolder ~= me then return sendTo(secretHolder) end
-- An earlier try with this secret may be taking its seat here.
if secretHolder then args.mayMove = false end

if args.room then return toRoom() end
if args.slot then return toInstance() end
if args.watch then return toWatch() end
if not args.pool then return stay() end
local seatHolder = holder({ args.reservation }) or holder(args.ties)
return seatHolder and sendTo(seatHolder) or toPool()
