-- Lists the nodes, for one that is among them. Any other would take an emptied Redis for the death of them all.
if not nodes()[args.id] then return answer('lapsed') end

local list = {}
for _, node in pairs(nodes()) do
  list[#list + 1] = { record = node, isLate = isLate(node) }
end
return answer('ok', { nodes = list })
