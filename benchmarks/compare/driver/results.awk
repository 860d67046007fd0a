# Reads raw results, and keeps the best of each case and side. A line is one of:
#   info TEXT
#   failed SIDE NAME
#   SIDE GROUP CASE VALUE UNIT [REFERENCE]

function keep_least(table, key, value) {
  if (!(key in table) || value < table[key]) table[key] = value
}

# Above 1 where Weft is ahead; 0 unless both sides have a result.
function ratio(name) {
  if (!(("kokkos", name) in best) || !(("weft", name) in best) || best["weft", name] <= 0) return 0
  return best["kokkos", name] / best["weft", name]
}

function is_loss(name) { return ratio(name) > 0 && 1 / ratio(name) > 1.05 }

function geometric_mean(group,    c, logs, count) {
  for (c = 1; c <= case_count[group]; c++) {
    if (ratio(group "/" cases[group, c]) == 0) continue
    logs += log(ratio(group "/" cases[group, c]))
    count++
  }
  return count ? exp(logs / count) : 0
}

# The headline's group comes first.
function add_group(group,    g) {
  for (g = ++group_count; g > 1 && group == "everyday"; g--) groups[g] = groups[g - 1]
  groups[g] = group
}

$1 == "info" { infos[++info_count] = substr($0, 6) }

$1 == "failed" && !seen_failure[$0]++ { failures[++failure_count] = $3 " on " $2 }

$1 == "kokkos" || $1 == "weft" {
  if (!($2 in unit)) add_group($2)
  unit[$2] = $5
  if (!seen_case[$2, $3]++) cases[$2, ++case_count[$2]] = $3
  keep_least(best, $1 SUBSEP $2 "/" $3, $4 + 0)
  if (NF > 5) {
    keep_least(reference, $1 SUBSEP $2 "/" $3, $6 + 0)
    has_reference[$2] = 1
  }
}
