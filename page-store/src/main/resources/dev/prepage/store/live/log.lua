-- Every change to a live listing's log and overlays, but for the handover in handover.lua.
-- ARGV[1] names the step. A client repeats commands after a reconnect, so each is safe to run twice.
local live, log, order, overlay, staged, unread = unpack(KEYS)
local call = redis.call
local OK, TAKEN = {'ok'}, {'taken'}
local ROW, REMOVAL, CHECKSUM_SPAN = '>I8I8I8BI8I8', 1, 2 ^ 48
local step = {}

local taken = 1
local function argument()
  taken = taken + 1
  return ARGV[taken]
end

-- Lua would print a time in microseconds with an exponent.
local function digits(number)
  return string.format('%.0f', number)
end

local function number(field)
  return tonumber(call('HGET', live, field)) or 0
end

local time = call('TIME')
local now = time[1] * 1000000 + time[2]
local clock = math.max(now, number('clock'))

-- Redis's time, but never the same twice and never going back.
local function tick()
  clock = clock + 1
  return clock
end

local function saveClock()
  call('HSET', live, 'clock', digits(clock))
end

local function readRow(bytes)
  local row, rest = {}
  row.sequence, row.time, row.turn, row.kind, row.metAt, row.metIn, row.recency, rest =
    struct.unpack(ROW .. 'I4c0', bytes)
  row.entry = string.sub(bytes, rest)
  return row
end

local function saveRow(key, row)
  local head = struct.pack(
    ROW .. 'I4', row.sequence, row.time, row.turn, row.kind, row.metAt, row.metIn, #row.recency)
  call('HSET', log, key, head .. row.recency .. row.entry)
end

-- An overlay is a sorted set: rows by sequence number, and last a head with their sums.
local function openOverlay(key)
  local head = call('ZRANGEBYSCORE', key, '+inf', '+inf')[1]
  if not head then return nil end
  local name, checksum, growth, withdrawn, removed =
    string.match(head, '^(%S+ %S+) %S+ (%S+) (%S+) (%S+) (%S+)')
  return {key = key, name = name, checksum = checksum + 0, growth = growth + 0,
    withdrawn = withdrawn + 0, removed = removed + 0}
end

local function saveHead(set)
  call('ZREMRANGEBYSCORE', set.key, '+inf', '+inf')
  call('ZADD', set.key, '+inf', string.format('%s %.0f %.0f %.0f %.0f %.0f',
    set.name, tick(), set.checksum, set.growth, set.withdrawn, set.removed))
end

local function count(set, member, sign)
  local sequence, kind, hidden, added = struct.unpack('>I8BI4I4', member)
  set.checksum = (set.checksum + sign * sequence) % CHECKSUM_SPAN
  set.growth = set.growth + sign * (added - hidden)
  if added == 0 then set.withdrawn = set.withdrawn + sign * hidden end
  if kind == REMOVAL and hidden > 0 then set.removed = set.removed + sign end
end

local function addTo(set, sequence, row)
  local member = struct.pack('>I8', sequence) .. row
  if call('ZADD', set.key, digits(sequence), member) == 1 then count(set, member, 1) end
end

local function takeFrom(set, sequence)
  local member = call('ZRANGEBYSCORE', set.key, digits(sequence), digits(sequence))[1]
  if member then
    call('ZREM', set.key, member)
    count(set, member, -1)
  end
end

-- A recency starts with four bytes that stand for the --latest-by option. Lua's own comparison of
-- strings follows the locale.
local function compareRecency(a, b)
  if string.sub(a, 1, 4) ~= string.sub(b, 1, 4) then return 0 end
  for i = 5, math.min(#a, #b) do
    local difference = string.byte(a, i) - string.byte(b, i)
    if difference ~= 0 then return difference end
  end
  return 0
end

-- Whether a change replaces its key's row. If it wins by other than time, it takes the row's time.
local function wins(new, old, direct)
  local recency = new.kind == REMOVAL and 0 or compareRecency(new.recency, old.recency)
  if recency < 0 then return false end
  if new.time > old.time or (new.time == old.time and new.turn > old.turn) then return true end
  -- Only a stream on a node whose clock is ahead dates a change in the future.
  if (direct and old.time > clock) or (recency > 0 and old.kind ~= REMOVAL) then
    new.time, new.turn = old.time, old.turn + 1
    return true
  end
  return false
end

-- Gives a writer its time, and what to shape its changes by unless it knows that already.
function step.begin()
  local known = argument()
  local generation, epoch = unpack(call('HMGET', live, 'generation', 'epoch'))
  if not generation then return {'notLive'} end
  tick()
  saveClock()
  local rules = epoch ~= known and call('HGET', live, 'rules:' .. generation) or ''
  return {'ok', digits(clock), generation, epoch, rules}
end

local function record(changes, most, crowded, direct)
  local current, coming = openOverlay(overlay), openOverlay(staged)
  local rows, outcomes, applied, removals, last = call('HLEN', log), {}, 0, 0
  for i = 1, changes do
    local key, new, effect = argument(), readRow(argument()), argument()
    local stored = call('HGET', log, key)
    local old = stored and readRow(stored)
    local room = new.kind == REMOVAL and most + math.ceil(most / 10) or (crowded and 0 or most)
    if old and old.time == new.time and old.turn == new.turn and old.entry == new.entry then
      outcomes[i] = 'a'
    elseif old and not wins(new, old, direct) then
      outcomes[i] = 's'
    elseif not old and rows >= room then
      outcomes[i] = 'f'
    else
      outcomes[i] = 'a'
      if old then
        if new.kind == REMOVAL then new.recency = old.recency end
        takeFrom(current, old.sequence)
        if coming then takeFrom(coming, old.sequence) end
      else
        rows = rows + 1
      end
      last = tick()
      new.sequence = last
      saveRow(key, new)
      call('ZADD', order, digits(last), key)
      addTo(current, last, effect)
      applied, removals = applied + 1, removals + new.kind - (old and old.kind or 0)
    end
  end
  if last then
    saveHead(current)
    if coming then saveHead(coming) end
    call('HSET', live, 'last', digits(last),
      'sinceBuild', digits(number('sinceBuild') + applied),
      'removals', digits(number('removals') + removals))
  end
  saveClock() -- Also gives a repeated command a write, which the wait for replicas needs.
  return table.concat(outcomes)
end

-- A follower's position moves with its changes, so that each message counts once.
local function advance(position)
  local to, gap, asides = argument(), tonumber(argument()), tonumber(argument())
  call('HSET', live, position, to)
  if gap > number('gap') then call('HSET', live, 'gap', digits(gap)) end
  for _ = 1, asides do
    local fields = {}
    for i = 1, tonumber(argument()) do fields[i] = argument() end
    call('XADD', unread, 'MAXLEN', 10000, '*', unpack(fields))
  end
  if asides > 0 then call('HSET', live, 'unread', digits(number('unread') + asides)) end
end

-- Answers a letter for each change: applied, skipped, or the log is full.
function step.change()
  local epoch, most, crowded = argument(), tonumber(argument()), argument() == 'true'
  local position, from, changes = argument(), argument(), tonumber(argument())
  if call('HGET', live, 'epoch') ~= epoch then return {'stale'} end
  if number('pausedUntil') > now then return {'paused'} end
  if call('EXISTS', overlay) == 0 then return {'lost'} end
  if position ~= '' and (call('HGET', live, position) or '') ~= from then return {'moved'} end
  local outcomes = record(changes, most, crowded, position == '')
  if taken < #ARGV and not string.find(outcomes, 'f') then advance(position) end
  return {'ok', outcomes, digits(now)}
end

function step.now()
  return {'ok', digits(now)}
end

local CLAIM = {'nextEpoch', 'nextRules', 'nextUpTo', 'nextDiscards', 'nextFirmUntil'}

-- Starts the overlay of the generation that is to become current. A rollback's claim is firm for
-- some seconds after each of its steps; any other gives way.
function step.claim()
  local epoch, generation, rules, discards, firm = unpack(ARGV, 2)
  if call('HGET', live, 'nextEpoch') ~= epoch and number('nextFirmUntil') > now then return TAKEN end
  call('UNLINK', staged)
  call('HSET', live, 'nextEpoch', epoch, 'nextRules', rules, 'nextUpTo', '',
    'nextDiscards', discards, 'nextFirmUntil', digits(now + firm))
  if rules ~= '' then
    saveHead({key = staged, name = generation .. ' ' .. epoch,
      checksum = 0, growth = 0, withdrawn = 0, removed = 0})
    saveClock()
  end
  return OK
end

-- Adds rows to that overlay, and notes which puts the source has met. It passes over a key that
-- has changed again since the caller read it.
function step.stage()
  local epoch, from, upTo, firm = argument(), tonumber(argument()), argument(), argument()
  local metAt, metIn = tonumber(argument()), tonumber(argument())
  -- A failover may have lost the steps before this one.
  if call('HGET', live, 'nextEpoch') ~= epoch or number('nextUpTo') < from then return TAKEN end
  local coming = openOverlay(staged)
  while taken < #ARGV do
    local key, sequence, effect, met = argument(), tonumber(argument()), argument(), argument()
    if tonumber(call('ZSCORE', order, key)) == sequence then
      if effect ~= '' then addTo(coming, sequence, effect) end
      if met == 'true' then
        local row = readRow(call('HGET', log, key))
        row.metAt, row.metIn = metAt, metIn
        saveRow(key, row)
      end
    end
  end
  if coming then
    saveHead(coming)
    saveClock()
  end
  call('HSET', live, 'nextUpTo', upTo, 'nextFirmUntil', digits(now + firm))
  return OK
end

-- Holds writers back for a moment, unless they have only just been let go.
function step.pause()
  local epoch, length, gap = unpack(ARGV, 2)
  if call('HGET', live, 'nextEpoch') ~= epoch then return TAKEN end
  if now > number('pausedUntil') + gap then call('HSET', live, 'pausedUntil', digits(now + length)) end
  return OK
end

function step.abandon()
  if call('HGET', live, 'nextEpoch') == ARGV[2] then
    call('UNLINK', staged)
    call('HDEL', live, 'pausedUntil', unpack(CLAIM))
    if call('HLEN', live) == 1 then call('HDEL', live, 'clock') end
  end
  return OK
end

function step.forget()
  if call('HGET', live, 'epoch') ~= argument() then return TAKEN end
  local forgotten, removals = number('forgotten'), number('removals')
  while taken < #ARGV do
    local key, sequence = argument(), tonumber(argument())
    if tonumber(call('ZSCORE', order, key)) == sequence then
      local row = readRow(call('HGET', log, key))
      forgotten, removals = math.max(forgotten, row.time), removals - row.kind
      call('HDEL', log, key)
      call('ZREM', order, key)
    end
  end
  call('HSET', live, 'forgotten', digits(forgotten), 'removals', digits(removals))
  return OK
end

-- A full Redis lets a script write once it has run a deleting command. This one deletes nothing,
-- and keeps takedowns, builds and rollbacks possible.
call('HDEL', live, '')
return step[ARGV[1]]()
