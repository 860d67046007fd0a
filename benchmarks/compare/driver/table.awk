# Prints what results.awk read as Markdown.

function figure(side, name,    x) {
  if (!((side, name) in best)) return "failed"
  x = best[side, name]
  return sprintf(x >= 100 || x == int(x) ? "%.0f" : x >= 10 ? "%.1f" : x >= 1 ? "%.2f" : "%.3f", x)
}

function share(side, name) {
  if (!((side, name) in reference) || best[side, name] <= 0) return ""
  return sprintf("%.0f%%", 100 * reference[side, name] / best[side, name])
}

function two_places(x) { return x > 0 ? sprintf("%.2f", x) : "" }

function print_group(group,    c, name, shares) {
  shares = group in has_reference
  printf "\n### %s\n\n| Case | Kokkos (%s) | Weft (%s) | Ratio |", group, unit[group], unit[group]
  print shares ? " Kokkos: share | Weft: share |" : ""
  print "|---|---:|---:|---:|" (shares ? "---:|---:|" : "")
  for (c = 1; c <= case_count[group]; c++) {
    name = group "/" cases[group, c]
    printf "| %s | %s | %s | %s |", cases[group, c], figure("kokkos", name), figure("weft", name),
           two_places(ratio(name))
    print shares ? " " share("kokkos", name) " | " share("weft", name) " |" : ""
  }
}

function losses(group,    c, name, text) {
  for (c = 1; c <= case_count[group]; c++) {
    name = group "/" cases[group, c]
    if (is_loss(name)) text = text (text ? ", " : "") cases[group, c] " " two_places(ratio(name))
  }
  return text ? text : "none"
}

END {
  for (i = 1; i <= info_count; i++) print "- " infos[i]
  print "\nA ratio is Kokkos's figure over Weft's: above 1, Weft is ahead."
  for (g = 1; g <= group_count; g++) print_group(groups[g])
  print "\n### Summary\n\n| Group | Cases | Geometric mean | Losses over 5% |\n|---|---:|---:|---|"
  for (g = 1; g <= group_count; g++) {
    printf "| %s | %d | %s | %s |\n", groups[g], case_count[groups[g]],
           two_places(geometric_mean(groups[g])), losses(groups[g])
  }
  if (failure_count) print ""
  for (i = 1; i <= failure_count; i++) print "- **Failed:** " failures[i]
}
