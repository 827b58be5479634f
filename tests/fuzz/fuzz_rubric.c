#include "fuzz.h"
#include "rubric.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t id = 0; problems[id]; id++) {
        if (!assignment_of(problems[id]))
            continue;
        struct rubric rubric = rubric_default(assignment_of(problems[id]));
        struct error error = {""};
        if (!rubric_parse(&rubric, "rubric", (const char *)data, size, &error)) {
            REQUIRE(strstr(error.text, "rubric") != NULL);
            continue;
        }
        REQUIRE(rubric.size_count <= RUBRIC_MAX_SIZES && rubric.team_count <= RUBRIC_MAX_TEAMS &&
                rubric.goal_count <= RUBRIC_MAX_GOALS);
        REQUIRE(rubric.sizes[rubric.size_count].cols == 0);
        REQUIRE(isfinite(rubric.timeout) && rubric.timeout > 0);
        REQUIRE(memchr(rubric.flags, '\0', sizeof rubric.flags) != NULL);
        REQUIRE(rubric.rival_count <= RUBRIC_MAX_RIVALS);
        for (int i = 0; i < rubric.rival_count; i++)
            REQUIRE(*rubric.rivals[i].path && !strpbrk(rubric.rivals[i].name, ",\"= "));
        for (int i = 0; i < rubric.goal_count; i++) {
            const struct speed_goal *goal = &rubric.goals[i];
            REQUIRE(isfinite(goal->points) && goal->ratio > 0);
            REQUIRE(memchr(goal->rung, '\0', sizeof goal->rung) != NULL);
        }
    }
    return 0;
}
