-- Every change to a listing's pointer, lease and history. ARGV[1] names the step.
-- It runs after the live listings' handover.lua, whose keys follow its own.
-- A client repeats commands after a reconnect, so each step is safe to run twice.
local current, lease, history, groups, nodes = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local OK, LOST, HELD, CHANGED, BEHIND = {'ok'}, {'lost'}, {'held'}, {'changed'}, {'behind'}
local step = {}

-- The kept generations, newest first. The first is the current one.
local function kept()
  local ids = {}
  for id in string.gmatch(redis.call('HGET', history, 'kept') or '', '%S+') do
    ids[#ids + 1] = id
  end
  return ids
end

local function keep(ids)
  redis.call('HSET', history, 'kept', table.concat(ids, ' '))
end

local function position(ids, wanted)
  for i, id in ipairs(ids) do
    if id == wanted then return i end
  end
end

local function has(field)
  return redis.call('HEXISTS', history, field) == 1
end

local function published(id)
  return redis.call('GET', current) == id or position(kept(), id) or has('retired:' .. id)
end

local function keepFirst(id)
  local ids = kept()
  if not position(ids, id) then
    table.insert(ids, 1, id)
    keep(ids)
  end
end

-- Makes a step whose first argument must be the lease's value.
local function leased(body)
  return function(token, ...)
    if redis.call('GET', lease) ~= token then return LOST end
    return body(...)
  end
end

function step.acquire(token, millis)
  local holder = redis.call('GET', lease)
  if holder and holder ~= token then
    return {'busy', holder, tostring(redis.call('PTTL', lease))}
  end
  redis.call('SET', lease, token, 'PX', millis)
  -- Redis may have evicted the history and spared the pointer.
  local pointed = redis.call('GET', current)
  if pointed then keepFirst(pointed) end
  return OK
end

step.renew = leased(function(millis)
  redis.call('PEXPIRE', lease, millis)
  return OK
end)

-- Once this has answered, the generation either was published or never will be.
function step.release(token, id)
  if redis.call('GET', lease) == token then redis.call('UNLINK', lease) end
  redis.call('HDEL', history, 'temp:' .. id)
  return published(id) and {'published'} or OK
end

step.read = leased(function()
  local reply = redis.call('HGETALL', history)
  table.insert(reply, 1, redis.call('GET', current) or '')
  table.insert(reply, 1, 'ok')
  return reply
end)

step.note = leased(function(field, value)
  redis.call('HSET', history, field, value)
  return OK
end)

step.noteGroups = leased(function(...)
  redis.call('HSET', groups, ...)
  return OK
end)

-- Takes pairs of a batch and its bitmap, which is empty once the batch has no node left.
step.noteNodes = leased(function(...)
  local fields = {...}
  for i = 1, #fields, 2 do
    if fields[i + 1] == '' then
      redis.call('HDEL', nodes, fields[i])
    else
      redis.call('HSET', nodes, fields[i], fields[i + 1])
    end
  end
  return OK
end)

function step.publish(token, id, now, epoch)
  if published(id) then return OK end
  if redis.call('GET', lease) ~= token or not has('meta:' .. id) then return LOST end
  if has('held') then return HELD end
  if not handOver(epoch, id, true) then return BEHIND end
  redis.call('SET', current, id)
  keepFirst(id)
  redis.call('HSET', history, 'succeeded', now)
  return OK
end

step.confirm = leased(function(id, now, epoch)
  if has('held') then return HELD end
  if redis.call('GET', current) ~= id then return CHANGED end
  if not handOver(epoch, id, true) then return BEHIND end
  redis.call('HSET', history, 'succeeded', now)
  return OK
end)

-- Leaves a dropped listing dropped, and a listing that another build has taken to that build.
function step.fail(token, now, message)
  local holder = redis.call('GET', lease)
  if holder == token or (not holder and redis.call('EXISTS', history) == 1) then
    redis.call('HSET', history, 'failed', now, 'failure', message)
  end
  return OK
end

-- Spares the first generation, which a rollback may have made current since the caller chose.
step.retire = leased(function(id)
  local ids = kept()
  local at = position(ids, id)
  if at and at > 1 then
    table.remove(ids, at)
    keep(ids)
    redis.call('HSET', history, 'retired:' .. id, '')
  end
  return OK
end)

function step.stamp(field, id, now)
  if has(field) or has('meta:' .. id) then redis.call('HSET', history, field, now) end
  return OK
end

function step.forget(id)
  if not position(kept(), id) then
    redis.call('HDEL', history, 'meta:' .. id, 'retired:' .. id, 'swept:' .. id)
  end
  return OK
end

-- Takes no lease: it must work while a build runs, and the hold stops that build.
function step.rollback(from, to, now, epoch)
  local ids = kept()
  if ids[1] == to and has('retired:' .. from) then return OK end
  if ids[1] ~= from or not position(ids, to) then return CHANGED end
  if not handOver(epoch, to, false) then return BEHIND end
  redis.call('SET', current, to)
  while ids[1] ~= to do
    redis.call('HSET', history, 'retired:' .. table.remove(ids, 1), '')
  end
  keep(ids)
  redis.call('HSET', history, 'held', now)
  return OK
end

step.unpublish = leased(function()
  for _, id in ipairs(kept()) do
    redis.call('HSET', history, 'retired:' .. id, '')
  end
  redis.call('HDEL', history, 'kept')
  redis.call('UNLINK', current, unpack(KEYS, 6))
  return OK
end)

step.erase = leased(function()
  redis.call('UNLINK', history, groups, nodes)
  return OK
end)

-- A full Redis lets a script write once it has run a deleting command. Without this one, which
-- deletes nothing, no build or drop could take the lease to free memory.
redis.call('HDEL', history, '')
return step[ARGV[1]](unpack(ARGV, 2))
