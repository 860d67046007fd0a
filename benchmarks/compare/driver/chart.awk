# Draws the everyday ratios that results.awk read as SVG: sorted bars that grow from 1, on a
# logarithmic axis, so that a gain and a loss of one factor are equally long.

function x_of(r) { return left + (right - left) * log(r / lowest) / log(highest / lowest) }

function text(x, y, anchor, content, style) {
  gsub(/&/, "\\&amp;", content)
  gsub(/</, "\\&lt;", content)
  printf "<text x=\"%.1f\" y=\"%d\" text-anchor=\"%s\"%s>%s</text>\n", x, y, anchor, style, content
}

function info(key,    i) {
  for (i = 1; i <= info_count; i++) {
    if (index(infos[i], key ": ") == 1) return substr(infos[i], length(key) + 3)
  }
  return ""
}

# Fills names and ratios, the greatest first, and returns their number.
function sort_cases(    c, i, r, count) {
  for (c = 1; c <= case_count["everyday"]; c++) {
    r = ratio("everyday/" cases["everyday", c])
    if (r == 0) continue
    for (i = ++count; i > 1 && ratios[i - 1] < r; i--) {
      ratios[i] = ratios[i - 1]
      names[i] = names[i - 1]
    }
    ratios[i] = r
    names[i] = cases["everyday", c]
  }
  return count
}

function draw_bar(i,    y, from, to) {
  y = top + (i - 1) * pitch
  from = x_of(ratios[i] < 1 ? ratios[i] : 1)
  to = x_of(ratios[i] < 1 ? 1 : ratios[i])
  text(left - 10, y + 13, "end", names[i])
  printf "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"12\" fill=\"%s\"/>\n", from, y + 3,
         to - from, ratios[i] < 1 ? "#d55e00" : "#0072b2"
  text(to + 5, y + 13, "start", sprintf(ratios[i] < 10 ? "%.2f" : "%.1f", ratios[i]))
}

END {
  count = sort_cases()
  width = 720; left = 140; right = width - 50; top = 60; pitch = 18
  bottom = top + count * pitch
  for (lowest = 0.5; count && lowest > ratios[count];) lowest /= 2
  for (highest = 2; highest < ratios[1];) highest *= 2

  printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\"", width, bottom + 50
  print " font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">"
  print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
  title = sprintf("Weft's speed over Kokkos's: geometric mean %.2f", geometric_mean("everyday"))
  text(16, 26, "start", title, " font-size=\"16\" font-weight=\"bold\"")
  machine = info("GPU") ? info("GPU") : info("Processor") "; " info("Space")
  text(16, 45, "start", machine "; Kokkos " info("Kokkos"), " fill=\"#555\"")
  for (r = lowest; r <= highest; r *= 2) {
    printf "<path d=\"M%.1f %dV%d\" stroke=\"%s\"/>\n", x_of(r), top, bottom,
           r == 1 ? "#222" : "#ddd"
    text(x_of(r), bottom + 16, "middle", r)
  }
  text((left + right) / 2, bottom + 38, "middle", "Kokkos's time / Weft's time", " fill=\"#555\"")
  for (i = 1; i <= count; i++) draw_bar(i)
  print "</svg>"
}
