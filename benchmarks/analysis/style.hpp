// The report's style sheet. The colours of the series are Okabe and Ito's, for colour-blind eyes.
#pragma once

namespace bench::analysis {

inline constexpr const char* style_sheet = R"(
:root { color-scheme: light dark; --ink: #1b2430; --soft: #596474; --rule: #e0e4ea; --paper: #fff;
        --bar: #cfe2f7 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ee; --soft: #a0aab8; --rule: #333b46; --paper: #161b22; --bar: #24456b }
}
body { font: 14px/1.4 system-ui, sans-serif; color: var(--ink); background: var(--paper);
       max-width: max(1120px, var(--columns) * 440px); margin: 0 auto; padding: 16px 24px;
       overflow-wrap: anywhere }
h1 { font-size: 22px; margin: 0 0 10px }
h2 { font-size: 17px; margin: 22px 0 2px }
h3 { font-size: 13px; margin: 8px 0 2px }
p { margin: 0; color: var(--soft) }
.columns { display: grid; gap: 0 28px; overflow-x: auto;
           grid-template-columns: repeat(var(--columns), minmax(320px, 640px)) }
.device { border: 1px solid var(--rule); border-radius: 6px; padding: 2px 12px 10px }
.device h3 { font-size: 15px }
.legend, .settings { font-size: 12px }
.legend span { margin-right: 14px }
.legend i { display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 50%;
            background: currentColor }
svg { display: block; width: 100% }
text { font-size: 11px; fill: var(--soft) }
.middle { text-anchor: middle }
.end { text-anchor: end }
.note { fill: var(--ink); paint-order: stroke; stroke: var(--paper); stroke-width: 3px }
.grid { stroke: var(--rule) }
.cache { stroke: var(--soft); stroke-dasharray: 4 3 }
.roof { stroke: var(--ink); stroke-width: 1.2 }
.series { fill: currentColor }
polyline { fill: none; stroke: currentColor; stroke-width: 1.8 }
.s0 { color: #0072b2 } .s1 { color: #d55e00 } .s2 { color: #009e73 } .s3 { color: #cc79a7 }
.s4 { color: #e69f00 } .s5 { color: #56b4e9 } .s6 { color: #b5a900 } .s7 { color: #808080 }
details { margin: 10px 0 }
summary { font-weight: 600; cursor: pointer }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; margin: 6px 0; font-size: 12px;
        font-variant-numeric: tabular-nums }
td, th { padding: 3px 8px; text-align: right; white-space: nowrap;
         border-bottom: 1px solid var(--rule) }
.text, .kernel { text-align: left }
.text { white-space: normal; min-width: 14em }
th.text:first-child { min-width: 0; white-space: nowrap }
.first { border-left: 1px solid var(--rule) }
.share { background: linear-gradient(90deg, var(--bar) var(--share), transparent 0) }
.heat td, .heat th { padding: 6px 4px; text-align: center; border: 1px solid var(--paper) }
.heat th { font-weight: 400; color: var(--soft) }
.heat th:first-child { text-align: right; white-space: normal; overflow-wrap: normal }
)";

}  // namespace bench::analysis
