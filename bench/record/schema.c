#include "schema.h"

#include "results.h"

#include <math.h>
#include <string.h>

/* clang-format off */
#define TYPE_OF(name) _Generic(((OWNER *)NULL)->name, \
    const char *: MEMBER_TEXT, size_t: MEMBER_WHOLE, double: MEMBER_REAL, bool: MEMBER_FLAG)
#define MEMBER(name) {#name, TYPE_OF(name), offsetof(OWNER, name), .rule = RULE_NONE}
#define IF_KNOWN(name) {#name, TYPE_OF(name), offsetof(OWNER, name), .rule = RULE_ZERO_IS_UNKNOWN}
#define REQUIRED(name) {#name, TYPE_OF(name), offsetof(OWNER, name), .rule = RULE_REQUIRED}
#define OBJECT(name, schema, rule) \
    {#name, MEMBER_OBJECT, offsetof(OWNER, name), rule, .inner = (schema)}
#define LIST(key, name, count, entry_type, schema) {key, MEMBER_LIST, offsetof(OWNER, name), \
    .inner = &(const struct member){.type = (entry_type), .inner = (schema)}, \
    .count_offset = offsetof(OWNER, count), .entry_bytes = sizeof *((OWNER *)NULL)->name}

#define OWNER struct cache
static const struct member cache_schema[] = {
    MEMBER(type), MEMBER(level), MEMBER(size), MEMBER(num_sharing), {0}};
#undef OWNER

#define OWNER struct context
const struct member context_schema[] = {
    MEMBER(date), MEMBER(host_name), MEMBER(executable), MEMBER(num_cpus), MEMBER(mhz_per_cpu),
    MEMBER(cpu_scaling_enabled), MEMBER(library_build_type), MEMBER(library_version),
    LIST("caches", caches, cache_count, MEMBER_OBJECT, cache_schema), {0}};
#undef OWNER

#define OWNER struct machine
const struct member machine_schema[] = {
    MEMBER(cpu), MEMBER(cpu_id), MEMBER(microarchitecture), MEMBER(instruction_sets),
    MEMBER(isa_limit), IF_KNOWN(clock_hertz), MEMBER(counters), MEMBER(sockets), MEMBER(numa_nodes),
    MEMBER(cores), MEMBER(hardware_threads), MEMBER(l1_bytes), MEMBER(l2_bytes), MEMBER(l3_bytes),
    MEMBER(l3_caches), IF_KNOWN(l3_total_bytes), MEMBER(memory_bytes), MEMBER(system),
    MEMBER(hypervisor), MEMBER(huge_pages),
    MEMBER(governor), MEMBER(cpu_quota), MEMBER(usable_threads), MEMBER(optimised), MEMBER(version),
    MEMBER(commit), MEMBER(compiler), MEMBER(build_type), MEMBER(flags), MEMBER(sanitizers),
    MEMBER(openmp), MEMBER(OMP_NUM_THREADS), MEMBER(OMP_THREAD_LIMIT), MEMBER(OMP_DYNAMIC),
    MEMBER(OMP_PROC_BIND), MEMBER(OMP_PLACES), MEMBER(OMP_WAIT_POLICY), MEMBER(mpi),
    IF_KNOWN(nodes), MEMBER(run_seconds), MEMBER(steal_seconds), MEMBER(other_cpu_seconds), {0}};
#undef OWNER

#define OWNER struct placement_record
const struct member placement_schema[] = {
    MEMBER(policy), MEMBER(core_kind), MEMBER(all_threads),
    LIST("cpus", cpus, cpu_count, MEMBER_INT, NULL), {0}};
#undef OWNER

#define OWNER struct row
const struct member row_schema[] = {
    REQUIRED(name), REQUIRED(workload), REQUIRED(problem), MEMBER(sweep), MEMBER(goal),
    MEMBER(cells), MEMBER(pattern), IF_KNOWN(rows), IF_KNOWN(cols), IF_KNOWN(count), MEMBER(task),
    REQUIRED(kernel), IF_KNOWN(ranks), MEMBER(kernel_used), REQUIRED(threads), MEMBER(cpus),
    IF_KNOWN(items), IF_KNOWN(bytes), IF_KNOWN(repetitions), REQUIRED(seconds), MEMBER(spread),
    MEMBER(baseline), MEMBER(score), IF_KNOWN(items_per_second), IF_KNOWN(bytes_per_second),
    IF_KNOWN(speedup), IF_KNOWN(read_share), IF_KNOWN(roof_share), MEMBER(roof),
    IF_KNOWN(read_roof), IF_KNOWN(compute_roof), IF_KNOWN(operations), IF_KNOWN(scratch_bytes),
    IF_KNOWN(communication_seconds), IF_KNOWN(halo), IF_KNOWN(peak_bytes),
    IF_KNOWN(low_seconds), IF_KNOWN(high_seconds), IF_KNOWN(cycles), IF_KNOWN(instructions),
    IF_KNOWN(cache_misses), MEMBER(level), IF_KNOWN(working_bytes),
    {"series", MEMBER_SERIES, .offset = offsetof(OWNER, series)}, {0}};
#undef OWNER

#define OWNER struct left_out
static const struct member left_out_schema[] = {
    MEMBER(name), MEMBER(reason), {0}};
#undef OWNER

#define OWNER struct read_roof
static const struct member read_roof_schema[] = {
    REQUIRED(level), REQUIRED(threads), MEMBER(bytes), REQUIRED(bytes_per_second), MEMBER(way), {0}};
#undef OWNER

#define OWNER struct compute_roof
static const struct member compute_roof_schema[] = {
    REQUIRED(instruction_set), REQUIRED(lane_bits), REQUIRED(threads),
    REQUIRED(operations_per_second), {0}};
#undef OWNER

#define OWNER struct score_part
static const struct member score_part_schema[] = {
    REQUIRED(name), REQUIRED(value), IF_KNOWN(low), IF_KNOWN(high), {0}};
#undef OWNER

#define OWNER struct score
static const struct member score_schema[] = {
    IF_KNOWN(value), IF_KNOWN(low), IF_KNOWN(high),
    LIST("parts", parts, part_count, MEMBER_OBJECT, score_part_schema), {0}};
#undef OWNER

#define OWNER struct score_record
static const struct member score_record_schema[] = {
    REQUIRED(version), IF_KNOWN(threads), IF_KNOWN(cores),
    OBJECT(one_thread, score_schema, RULE_NONE), OBJECT(all_threads, score_schema, RULE_NONE),
    LIST("doubts", doubts, doubt_count, MEMBER_TEXT, NULL), {0}};
#undef OWNER

#define OWNER struct soak_point
static const struct member soak_point_schema[] = {
    IF_KNOWN(seconds), IF_KNOWN(score), IF_KNOWN(clock_hertz), {0}};
#undef OWNER

#define OWNER struct soak_cpu
static const struct member soak_cpu_schema[] = {
    MEMBER(cpu), MEMBER(like), IF_KNOWN(score), IF_KNOWN(relative), IF_KNOWN(clock_hertz),
    MEMBER(slow), {0}};
#undef OWNER

#define OWNER struct soak_record
static const struct member soak_schema[] = {
    REQUIRED(threads), IF_KNOWN(cores), IF_KNOWN(seconds), IF_KNOWN(answers),
    OBJECT(start, soak_point_schema, RULE_NONE), OBJECT(end, soak_point_schema, RULE_NONE),
    LIST("findings", findings, finding_count, MEMBER_TEXT, NULL),
    LIST("cpus", cpus, cpu_count, MEMBER_OBJECT, soak_cpu_schema),
    LIST("points", points, point_count, MEMBER_OBJECT, soak_point_schema), {0}};
#undef OWNER

#define OWNER struct wrong_answer
static const struct member wrong_answer_schema[] = {
    MEMBER(cpu), REQUIRED(workload), REQUIRED(how), REQUIRED(command), {0}};
#undef OWNER

#define OWNER struct grade_part
static const struct member grade_part_schema[] = {
    MEMBER(name), MEMBER(points), MEMBER(most), IF_KNOWN(ratio), {0}};
#undef OWNER

#define OWNER struct grade_record
static const struct member grade_schema[] = {
    MEMBER(submission), MEMBER(verdict), MEMBER(points), MEMBER(most), MEMBER(speedup),
    MEMBER(compiler), MEMBER(flags), MEMBER(isa), MEMBER(bubblewrap),
    LIST("parts", parts, part_count, MEMBER_OBJECT, grade_part_schema), {0}};
#undef OWNER

#define OWNER struct results
static const struct member roofs_schema[] = {
    LIST("read", read_roofs, read_roof_count, MEMBER_OBJECT, read_roof_schema),
    LIST("compute", compute_roofs, compute_roof_count, MEMBER_OBJECT, compute_roof_schema), {0}};

const struct member results_schema[] = {
    MEMBER(program), MEMBER(suite), MEMBER(partial), OBJECT(machine, machine_schema, RULE_LENIENT),
    OBJECT(score, score_record_schema, RULE_NONE), {"roofs", MEMBER_OBJECT, .inner = roofs_schema},
    OBJECT(soak, soak_schema, RULE_NONE),
    LIST("wrong_answers", wrong_answers, wrong_answer_count, MEMBER_OBJECT, wrong_answer_schema),
    LIST("warnings", warnings, warning_count, MEMBER_TEXT, NULL),
    LIST("left_out", left_out, left_out_count, MEMBER_OBJECT, left_out_schema),
    LIST("cases", rows, row_count, MEMBER_OBJECT, row_schema),
    OBJECT(placement, placement_schema, RULE_NONE), OBJECT(grade, grade_schema, RULE_NONE), {0}};
#undef OWNER
/* clang-format on */

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    char *copy = string ? NULL : strdup(text);
    if (!copy)
        return string;
    for (char *byte = copy; *byte; byte++) {
        if (*byte & 0x80)
            *byte = '?';
    }
    string = json_string(copy);
    free(copy);
    return string;
}

json_t *with_entry(json_t *list, json_t *entry)
{
    if (json_array_append_new(list, entry) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *series_to_json(unsigned series)
{
    json_t *list = json_array();
    for (unsigned bit = 0; series_names[bit]; bit++) {
        if (series >> bit & 1)
            list = with_entry(list, json_string(series_names[bit]));
    }
    return list;
}

/* JSON's null for a member that is to be left out. */
static json_t *member_to_json(const struct member *member, const char *owner)
{
    const void *place = owner + member->offset;
    if (member->type == MEMBER_LIST) {
        const char *entries = *(const char *const *)place;
        json_t *list = json_array();
        for (size_t i = 0; i < *(const size_t *)(owner + member->count_offset); i++)
            list =
                with_entry(list, member_to_json(member->inner, entries + i * member->entry_bytes));
        return list;
    }
    if (member->type == MEMBER_OBJECT)
        return schema_to_json(member->inner, place);
    if (member->type == MEMBER_SERIES)
        return series_to_json(*(const unsigned *)place);
    if (member->type == MEMBER_INT)
        return json_integer(*(const int *)place);
    if (member->type == MEMBER_FLAG)
        return json_boolean(*(const bool *)place);
    if (member->type == MEMBER_TEXT)
        return *(const char *const *)place ? json_text(*(const char *const *)place) : json_null();
    bool whole = member->type == MEMBER_WHOLE;
    double number = whole ? (double)*(const size_t *)place : *(const double *)place;
    if (!isfinite(number) || (number == 0 && member->rule == RULE_ZERO_IS_UNKNOWN))
        return json_null();
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *schema_to_json(const struct member *schema, const void *object)
{
    json_t *json = json_object();
    for (const struct member *member = schema; member->key; member++) {
        json_t *value = member_to_json(member, object);
        if (!json_is_null(value) && json_object_set_new(json, member->key, value) != 0) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}
