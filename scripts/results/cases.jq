# Looking up cases in a result file, and writing Markdown. A figure whose case was not run is null.

def cases: .context.lode.cases;

def find($workload; $kernel; $threads):
  first(cases[] | select(.name == "\($workload)/\($kernel)/threads:\($threads)")) // null;

def find($workload; $kernel): find($workload; $kernel; 1);

def divide($top; $bottom): if $top and $bottom then $top / $bottom else null end;

def times_faster($fast; $slow): divide($slow.seconds; $fast.seconds);

# A number with that many decimals.
def fixed($decimals):
  (. * pow(10; $decimals) | round | tostring) as $digits
  | ([range($decimals + 1 - ($digits | length)) | "0"] | join("")) + $digits
  | if $decimals == 0 then . else .[:-$decimals] + "." + .[-$decimals:] end;

def figure: fixed(if . >= 100 then 0 elif . >= 10 then 1 elif . >= 0.1 then 2 else 3 end);

def duration:
  if . >= 1 then "\(figure) s"
  elif . >= 1e-3 then "\(. * 1e3 | figure) ms"
  elif . >= 1e-6 then "\(. * 1e6 | figure) us"
  else "\(. * 1e9 | figure) ns"
  end;

def line: "| " + join(" | ") + " |";

def table($heads; rows): ($heads | line), "|" + ($heads | map("---|") | join("")), (rows | line);
