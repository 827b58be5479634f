#include "fuzz.h"
#include "rubric.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (const struct problem *problem = &gold_problem; problem <= &starry_problem; problem++) {
        struct rubric rubric;
        struct error error = {""};
        if (!rubric_parse("rubric", (const char *)data, size, problem, &rubric, &error)) {
            REQUIRE(strstr(error.text, "rubric") != NULL);
            continue;
        }
        REQUIRE(rubric.size_count <= RUBRIC_MAX_SIZES && rubric.team_count <= RUBRIC_MAX_TEAMS &&
                rubric.goal_count <= RUBRIC_MAX_GOALS);
        REQUIRE(isfinite(rubric.timeout) && rubric.timeout > 0);
        REQUIRE(memchr(rubric.flags, '\0', sizeof rubric.flags) != NULL);
        for (int i = 0; i < rubric.goal_count; i++) {
            const struct speed_goal *goal = &rubric.goals[i];
            REQUIRE(isfinite(goal->points) && goal->ratio > 0);
            REQUIRE(memchr(goal->rung, '\0', sizeof goal->rung) != NULL);
        }
    }
    return 0;
}
