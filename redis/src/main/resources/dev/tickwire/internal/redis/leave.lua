-- Ends a node's registrations. The last to leave takes the directory with it.
for id in pairs(nodes()) do
  if isOwn(id) then drop(id) end
end
if not next(nodes()) then redis.call('UNLINK', unpack(KEYS)) end
return answer('ok')
