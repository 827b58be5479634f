#include "session.h"

#include "contest.h"
#include "interrupt.h"
#include "roofs.h"

#include <string.h>

void session_leave_out(struct session *session, const char *name, const char *reason)
{
    json_array_append_new(json_object_get(session->results.record, "left_out"),
                          json_pack("{ss ss}", "name", name, "reason", reason));
}

/* Measures the machine's roofs once for each thread count that the plan has. */
static bool measure_roofs(struct session *session, const struct plan *plan, struct error *error)
{
    bool wanted[LODE_MAX_THREADS + 1] = {false};
    for (size_t i = 0; i < plan->count; i++)
        wanted[plan_threads(plan->crew, plan->entries[i].of.threads)] = true;
    for (int threads = 1; threads <= LODE_MAX_THREADS && !interrupt_seen(); threads++) {
        if (!wanted[threads])
            continue;
        table_progress(&session->table, "roofs on %d thread%s", threads, threads > 1 ? "s" : "");
        if (!crew_enter(session->crew, threads, error))
            return false;
        roofs_measure_all(session, threads);
        crew_leave(session->crew);
    }
    return true;
}

static void warn_of_crowding(struct session *session, const struct plan *plan)
{
    int most = 0;
    for (size_t i = 0; i < plan->count; i++)
        most = plan->entries[i].of.threads > most ? plan->entries[i].of.threads : most;
    if (most > session->crew->most)
        results_warn(&session->results,
                     "Some rows ask for %d threads where there is room for %d, so they may show "
                     "threads taking turns.",
                     most, session->crew->most);
}

static bool run_workloads(struct session *session, const struct plan *plan, struct error *error)
{
    for (size_t first = 0, end; first < plan->count && !interrupt_seen(); first = end) {
        end = plan_workload_end(plan, first);
        session->table.done = first;
        if (!contest_run(session, plan->entries + first, end - first, error))
            return false;
    }
    return true;
}

bool session_run(struct session *session, const struct plan *plan, struct error *error)
{
    json_t *record = session->results.record;
    json_object_set_new(record, "placement", crew_record(session->crew));
    json_array_extend(json_object_get(record, "left_out"), plan->left_out);
    warn_of_crowding(session, plan);

    session->table.total = plan->count;
    table_print_head(&session->table, record);
    bool ran = (!session->cache_roofs || measure_roofs(session, plan, error)) &&
               run_workloads(session, plan, error);
    json_object_set_new(record, "partial", json_boolean(!ran || interrupt_seen()));
    results_finish(&session->results, 1);
    table_print_foot(&session->table, record);
    return ran;
}
