-- Comes before the script that moves a listing's pointer, whose last six keys are log.lua's.
-- Makes the staged overlay current if it is the caller's and has every change, and returns
-- whether the pointer may move.
local function handOver(epoch, id, isBuild)
  local live, log, order, overlay, staged = unpack(KEYS, #KEYS - 5)
  local call = redis.call
  if call('EXISTS', live) == 0 then return true end
  local staging, rules, upTo, discards, last, current = unpack(call('HMGET', live,
    'nextEpoch', 'nextRules', 'nextUpTo', 'nextDiscards', 'last', 'generation'))
  if staging ~= epoch or (discards ~= 'true' and upTo ~= (last or '0')) then return false end

  call('HDEL', live,
    'nextEpoch', 'nextRules', 'nextUpTo', 'nextDiscards', 'nextFirmUntil', 'pausedUntil')
  if isBuild then call('HDEL', live, 'sinceBuild') end
  if discards == 'true' then
    call('UNLINK', log, order)
    call('HDEL', live, 'last', 'removals', 'forgotten', 'sinceBuild')
  end
  if rules == '' then
    call('UNLINK', overlay)
    call('HDEL', live, 'generation', 'epoch')
    return true
  end
  call('HSET', live, 'generation', id, 'epoch', epoch, 'rules:' .. id, rules)

  -- A build that changed nothing leaves readers their copies, and their ETags.
  local function sums(key)
    return string.match(call('ZRANGEBYSCORE', key, '+inf', '+inf')[1] or '', '^%S+ %S+ %S+ (.*)')
  end
  if current == id and sums(overlay) == sums(staged)
      and call('ZCARD', overlay) == call('ZCARD', staged) then
    call('UNLINK', staged)
  else
    call('UNLINK', overlay)
    call('RENAME', staged, overlay)
  end
  return true
end

