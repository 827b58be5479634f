# One Markdown table, named by $table, from a result file.
include "cases";
include "figures";

def size: if . >= 1048576 then "\(. / 1048576) MiB" else "\(. / 1024) KiB" end;

def machine:
  .context.lode | .warnings as $warnings | .machine
  | table(["Machine", ""];
          ["CPU", "\(.cpu) (\(.cpu_id)), \(.cores) cores, \(.instruction_sets)"],
          ["Caches", "L1 \(.l1_bytes | size), L2 \(.l2_bytes | size), L3 \(.l3_bytes | size)"],
          ["System", "\(.system); hypervisor: \(.hypervisor); huge pages: \(.huge_pages)"],
          ["Build", "commit \(.commit), \(.compiler), `\(.flags)`, \(.openmp)"],
          ["Run", "\(.run_seconds | round) s"],
          ["Warning", $warnings[]] | select(length > 1) | [.[0], (.[1:] | join(" "))]);

def roofs:
  table(["Read from", "Threads", "GB/s", "Fastest way"];
        .context.lode.roofs.read[] | [.level, "\(.threads)", (.bytes_per_second / 1e9 | figure), .way]);

def series($series):
  table(["Input", "Kernel", "Threads", "Time", "Gitem/s", "Speed-up", "Read roof"];
        cases[] | select(any(.series[]; . == $series))
        | ["`\(.workload)`", "`\(.kernel)`", "\(.threads)", (.seconds | duration),
           (.items_per_second / 1e9 | figure), "\(.speedup | figure)x \(.baseline)",
           (.read_share | figure)]);

if $table == "baselines" and .baselines then baselines
elif .context.lode.format != 1 then error("not a lode result file of format 1")
elif $table == "gold-speeds" then gold_speeds
elif $table == "fishing-speeds" then fishing_speeds
elif $table == "starry-speeds" then starry_speeds
elif $table == "shapes" then shapes
elif $table == "score" then
  if .context.lode.score then scores else error("the file has no score") end
elif $table == "machine" then machine
elif $table == "roofs" then roofs
elif $table | IN("quick", "ladder", "strong", "weak", "patterns") then series($table)
else error("no table is called \($table)")
end
