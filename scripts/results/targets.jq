# The speed targets beside what `lode bench --suite targets` measured.
# A check is a function of the result file and a kernel. It gives {text, met}, or null if not run.
include "cases";

def at_least($bound; $unit): if . then {text: "\(figure)\($unit)", met: (. >= $bound)} else . end;
def at_most($bound; $unit): if . then {text: "\(figure)\($unit)", met: (. <= $bound)} else . end;
def noting($note): if . then .text += " (\($note))" else . end;

def share($w; $k; $bound):
  find($w; $k) as $case
  | $case.read_share | at_least($bound; "")
  | noting("\(($case.items_per_second // 0) / 1e9 | figure) G/s");

def over_rival($w; $k): times_faster(find($w; $k); find($w; "autovec-\($k)"));
def rival($w; $k; $bound): over_rival($w; $k) | at_least($bound; "x");
def reference($w; $k; $bound):
  times_faster(find($w; $k); find($w; "reference")) | at_least($bound; "x");
def two_threads($w; $k): times_faster(find($w; $k; 2); find($w; $k)) | at_least(1.7; "x");

def or_all_core_roof($scaling; $all):
  ($all.read_share | at_least(0.85; " of roof")) as $roof
  | if $scaling and $roof
    then {text: "\($scaling.text), \($roof.text)", met: ($scaling.met or $roof.met)}
    else $scaling
    end;

def all_cores($w; $k):
  find($w; $k; "all") as $all
  | divide(times_faster($all; find($w; $k)); .context.lode.placement.all_threads)
  | or_all_core_roof(at_least(0.85; " x cores"); $all);

def byte_rate($w; $k): find($w; $k).bytes_per_second;
def byte_ratio($w; $base; $k): divide(byte_rate($w; $k); byte_rate($base; $k));

def worst_pattern($sweep; $k):
  . as $file
  | "gold/\($sweep)/max/u8" as $w
  | ["constant", "extremes", "diagonal", "stripe", "edges"]
  | map(. as $pattern
        | {$pattern,
           ratio: ($file | byte_ratio("\($w)/\($pattern)/16384x16384"; "\($w)/uniform/16384x16384"; $k))})
  | min_by(.ratio) as $worst
  | $worst.ratio | at_least(0.5; "x") | noting($worst.pattern);

# Against the lesser of the read roof and the same kernel's speed on cells in the second cache level.
def overlap($w; $cached; $k):
  [find($w; $k).read_share, byte_ratio($w; $cached; $k)]
  | if all then max else null end
  | at_least(0.85; "");

def tenfold($sweep; $k):
  "gold/\($sweep)/max/u8/uniform" as $w
  | divide(find("\($w)/16384x16384"; $k).items_per_second;
           find("\($w)/51811x51811"; $k).items_per_second)
  | at_most(1.15; "x");

# The size at which auto is furthest behind, counting first the sizes that are over 50 ns behind.
def automatic($sweep; $k):
  [cases | map(select(.sweep == $sweep and .task == "score")) | group_by(.workload)[]
   | (map(.seconds) | min) as $best
   | .[] | select(.kernel == "auto")
   | {size: "\(.rows) x \(.cols)", kernel_used, ratio: (.seconds / $best), gap: (.seconds - $best)}]
  | if any(.kernel_used == $k) | not then null
    else max_by([.gap > 50e-9, .ratio])
      | {text: "\(.ratio | figure)x, \(.gap | duration) (\(.size))",
         met: (.ratio <= 1.1 or .gap <= 50e-9)}
    end;

def path_time($w; $k; $bound):
  times_faster(find($w; $k); find("\($w)/path"; $k)) | at_most($bound; "x");

def path_memory($w; $k; $bound):
  [find("\($w)/path"; $k), find($w; $k)]
  | if all then [(.[0].scratch_bytes - .[1].scratch_bytes) / 1048576, 0] | max else null end
  | at_most($bound; " MiB");

def gold_rows($k):
  "gold/down/max/u8/uniform" as $digits
  | "\($digits)/16384x16384" as $down
  | "gold/right/max/u8/uniform/16384x16384" as $right
  | ["down", "0.90 of roof", share($down; $k; 0.9)],
    ["down", "0.85 of the lesser of the roof and its speed in L2",
     overlap($down; "\($digits)/64x4096"; $k)],
    ["right", "0.60 of roof", share($right; $k; 0.6)],
    ["right", "200x the reference", reference($right; $k; 200)],
    ["4,000,000 x 64, down, two threads", "1.7x one", two_threads("\($digits)/4000000x64"; $k)],
    ["10,000 grids of 100 x 100, down", "0.70 of roof", share("\($digits)/10000x100x100"; $k; 0.7)],
    (("down", "right") as $sweep
     | "gold/\($sweep)/max/u8/uniform" as $w
     | ((["smallest sum", "min/u8/uniform"], ["cells 0..255", "max/u8/bytes"],
         ["i16 cells", "max/i16/uniform"], ["i32 cells", "max/i32/uniform"]) as [$title, $kind]
        | ["\($title), \($sweep)", "0.9x the bytes a second of digits",
           (byte_ratio("gold/\($sweep)/\($kind)/16384x16384"; "\($w)/16384x16384"; $k)
            | at_least(0.9; "x"))]),
       ["worst pattern, \($sweep)", "0.5x the speed of digits", worst_pattern($sweep; $k)],
       ["all cores, \($sweep)", "0.85 x cores, or 0.85 of roof", all_cores("\($w)/16384x16384"; $k)],
       ["`auto` from 4 x 4 up, \($sweep)", "at most 1.10x the best time, or 50 ns more",
        automatic($sweep; $k)],
       ["ten times the cells, \($sweep)", "at most 1.15x the time per cell", tenfold($sweep; $k)],
       ["path, \($sweep)", "at most 3x the score's time", path_time("\($w)/16384x16384"; $k; 3)],
       ["path, \($sweep)", "at most 64 MiB more", path_memory("\($w)/16384x16384"; $k; 64)]);

def fishing_rows($k):
  "fishing/u8/uniform/268435456" as $w
  | "fishing/i32/uniform/268435456" as $signed
  | ["3 colours, u8 values", "0.85 of roof", share($w; $k; 0.85)],
    ["3 colours, u8 values", "30x the reference", reference($w; $k; 30)],
    ((["256 colours", "u8/colours256/268435456"], ["runs 10,000 long", "u8/runs/268435456"],
      ["nothing but penalties", "i32/penalties/67108864"]) as [$title, $kind]
     | [$title, "0.5x its bytes a second",
        (byte_ratio("fishing/\($kind)"; $w; $k) | at_least(0.5; "x"))]),
    ["i32 values, a third negative", "0.9x its bytes a second",
     (byte_ratio($signed; $w; $k) | at_least(0.9; "x"))],
    ["i32 values, a third negative", "10x the reference", reference($signed; $k; 10)],
    ["all cores", "0.85 x cores, or 0.85 of roof", all_cores($w; $k)];

def slowing($small; $large; $k):
  find($large; $k).items_per_second as $speed
  | divide(find($small; $k).items_per_second; $speed) | at_most(1.5; "x")
  | noting("\(divide(1e9; $speed) // 0 | figure) ns");

def starry_rows($k):
  "starry/u8/uniform" as $w
  | "\($w)/4096x4096" as $board
  | ((["1%", "sparse"], ["10%", "uniform"], ["50%", "dense"]) as [$stars, $pattern]
     | ["8192 x 8192, \($stars) stars", "at most 1.5x the time a square of 1024 x 1024",
        slowing("starry/u8/\($pattern)/1024x1024"; "starry/u8/\($pattern)/8192x8192"; $k)]),
    ["32768 x 512, 10% stars", "the same", slowing("\($w)/1024x1024"; "\($w)/32768x512"; $k)],
    ["100 x 100, 10% stars", "6x autovec", rival("\($w)/100x100"; $k; 6)],
    ["4096 x 4096, 10% stars", "1x autovec", rival($board; $k; 1)],
    ["1024 x 1024, stars thicken as numbers shrink", "1x autovec",
     rival("starry/u8/gradient/1024x1024"; $k; 1)],
    ["4096 x 4096, two threads", "1.6x one",
     (times_faster(find($board; $k; 2); find($board; $k)) | at_least(1.6; "x"))],
    ["4096 x 4096, path", "at most 2x the score's time", path_time($board; $k; 2)],
    ["4096 x 4096, path", "at most 2 bytes a square",
     (divide(find("\($board)/path"; $k).scratch_bytes; 4096 * 4096) | at_most(2; ""))];

def verdict: if . then "\(.text): \(if .met then "met" else "**missed**" end)" else "not run" end;

def targets($problem):
  (["avx2"] + [first(cases[].kernel | select(. == "avx512"))]) as $kernels
  | [$kernels[] as $k
     | [if $problem == "gold" then gold_rows($k)
        elif $problem == "fishing" then fishing_rows($k)
        else starry_rows($k)
        end]]
  | table(["Case", "Target"] + ($kernels | map("`\(.)`"));
          transpose[] | .[0][:2] + map(.[2] | verdict));
