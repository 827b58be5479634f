# The tables of docs/performance.md: speeds, and no verdicts.
include "cases";

def shown(format): if . then format else "" end;
def times: shown("\(figure)x");

def widest: first((cases[].kernel | select(. == "avx512")), "avx2");

# A row for each [title, workload]. All but the first speed are of the widest kernel.
def speeds($unit; rows):
  widest as $k
  | (["avx2", $k] | unique) as $kernels
  | table(["Input"] + ($kernels | map("`\(.)`, \($unit)"))
          + ["Of the read roof", "Over `autovec`", "Gain from threads"];
          rows as [$title, $w]
          | find($w; $k) as $one
          | [$title,
             (find($w; $kernels[]).items_per_second | shown(. / 1e9 | figure)),
             ($one.read_share | shown(figure)),
             (times_faster($one; find($w; "autovec-\($k)")) | times),
             (times_faster(find($w; $k; "all") // find($w; $k; 2); $one) | times)]);

def gold_speeds:
  speeds("Gcell/s";
         (("down", "right") as $sweep
          | ["digits", "max/u8/uniform/16384x16384"], ["smallest sum", "min/u8/uniform/16384x16384"],
            ["cells 0..255", "max/u8/bytes/16384x16384"],
            ["`diagonal`", "max/u8/diagonal/16384x16384"],
            ["i16 digits", "max/i16/uniform/16384x16384"],
            ["i32 digits", "max/i32/uniform/16384x16384"],
            ["with the path", "max/u8/uniform/16384x16384/path"],
            ["51811 x 51811", "max/u8/uniform/51811x51811"],
            ["512 x 512", "max/u8/uniform/512x512"],
            ["1080 x 1920, cells 0..255", "max/u8/bytes/1080x1920"],
            ["the same, with the path", "max/u8/bytes/1080x1920/path"],
            ["100,000 grids of 12 x 12", "max/u8/uniform/100000x12x12"]
          | ["\($sweep), \(.[0])", "gold/\($sweep)/\(.[1])"]),
         ["right, 8 x 4,000,000", "gold/right/max/u8/uniform/8x4000000"],
         ["down, 4,000,000 x 8", "gold/down/max/u8/uniform/4000000x8"],
         ["down, 4,000,000 x 64", "gold/down/max/u8/uniform/4000000x64"],
         ["down, 10,000 grids of 100 x 100", "gold/down/max/u8/uniform/10000x100x100"],
         ["down, Rodinia's 100 x 100,000", "gold/down/min/u8/rodinia/100x100000"]);

def fishing_speeds:
  speeds("Gfish/s";
         ["3 colours", "u8/uniform/268435456"], ["256 colours", "u8/colours256/268435456"],
         ["runs 10,000 long", "u8/runs/268435456"],
         ["i32 values, a third negative", "i32/uniform/268435456"],
         ["2^26 fish, nothing but penalties", "i32/penalties/67108864"],
         ["2^24 fish", "u8/uniform/16777216"],
         ["2^24 fish, with the catches", "u8/uniform/16777216/path"]
         | [.[0], "fishing/\(.[1])"]);

def starry_speeds:
  speeds("Gcell/s";
         ["10,000 boards of 16 x 16", "uniform/10000x16x16"],
         ["100 x 100", "uniform/100x100"], ["1024 x 1024", "uniform/1024x1024"],
         ["1024 x 1024, stars thicken as numbers shrink", "gradient/1024x1024"],
         ["4096 x 4096", "uniform/4096x4096"], ["4096 x 4096, with the path", "uniform/4096x4096/path"],
         ["8192 x 8192, 1% stars", "sparse/8192x8192"], ["8192 x 8192", "uniform/8192x8192"],
         ["8192 x 8192, 50% stars", "dense/8192x8192"], ["32768 x 512", "uniform/32768x512"]
         | [.[0], "starry/u8/\(.[1])"]);

# The family of bench/measure/shapes.c that a case belongs to.
def family:
  {gold: "Gold Mine", fishing: "Fishing", starry: "Starry Field"}[.problem] + ", "
  + if .task == "path" then "with the path"
    elif .count > 1 then "batches of small grids"
    elif .problem != "gold" then "the score"
    elif .bytes > 2.9e8 then "300 MB"
    elif (if .sweep == "down" then .cols else .rows end) < 48 then "2 to 47 cells across"
    else "swept \(.sweep)"
    end;

def geometric_mean: map(log) | add / length | exp;

def shapes:
  first(.context.lode.roofs.read[] | select(.level == "memory" and .threads == 1))
      .bytes_per_second as $memory
  | [cases[] | select(any(.series[]; . == "shapes"))] as $all
  | table(["Inputs", "Shapes", "Of memory speed (\($memory / 1e9 | figure) GB/s), mean", "Worst",
           "Of the read roof, mean", "The worst shape"];
          (reduce ($all[] | family) as $name ([]; . - [$name] + [$name]))[] as $name
          | $all | map(select(family == $name)) | min_by(.bytes_per_second) as $worst
          | [$name, "\(length)",
             (map(.bytes_per_second / $memory) | geometric_mean | figure),
             ($worst.bytes_per_second / $memory | figure),
             (map(.read_share) | geometric_mean | figure),
             "`\($worst.workload | sub("^[a-z]+/"; ""))`"]);

def scores:
  def cell: "\(.value | round) (\(.low | round) to \(.high | round))";
  .context.lode.score
  | table(["Score, version \(.version)", "One thread", "\(.threads) threads"];
          [.one_thread, .all_threads | [.name = "in all"] + .parts] | transpose[]
          | [.[0].name, (.[] | cell)]);

# From the output of baselines.py.
def baselines:
  table(["Problem", "Size", "lode", "Numba \(.numba)", "Table in plain C"];
        .baselines[] | .seconds.lode as $ours
        | [.title, .size, ($ours | duration),
           (.seconds | .numba, .table | shown("\(duration) (\(. / $ours | times))"))]);
