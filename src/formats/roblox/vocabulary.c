#include "formats/roblox/vocabulary.h"

/* PoseEasingStyle. PoseEasingDirection has the numbers of sinew_easing_direction. */
enum { LINEAR, CONSTANT, ELASTIC, CUBIC, BOUNCE, CUBIC_V2, STYLE_COUNT };
enum { CORE_PRIORITY = 1000 };

static const sinew_easing easings[STYLE_COUNT] = {[ELASTIC] = SINEW_EASING_ELASTIC,
                                                  [CUBIC] = SINEW_EASING_CUBIC,
                                                  [BOUNCE] = SINEW_EASING_BOUNCE,
                                                  [CUBIC_V2] = SINEW_EASING_CUBIC};

bool sinewi_priority_from_roblox(double number, sinew_priority *out_priority)
{
    const bool ranked = number >= 0 && number <= SINEW_PRIORITY_ACTION4 - SINEW_PRIORITY_IDLE;
    *out_priority = ranked                    ? (sinew_priority)(SINEW_PRIORITY_IDLE + (int)number)
                    : number == CORE_PRIORITY ? SINEW_PRIORITY_CORE
                                              : SINEW_PRIORITY_ACTION;
    return ranked || number == CORE_PRIORITY;
}

uint32_t sinewi_priority_to_roblox(sinew_priority priority)
{
    return priority == SINEW_PRIORITY_CORE ? CORE_PRIORITY : (uint32_t)(priority - SINEW_PRIORITY_IDLE);
}

bool sinewi_segment_from_pose(double style, double direction, sinew_segment *out_segment)
{
    *out_segment = (sinew_segment){SINEW_INTERPOLATION_LINEAR, SINEW_EASING_NONE, SINEW_EASE_IN};
    if (!(style >= 0 && style < STYLE_COUNT && direction >= 0 && direction <= SINEW_EASE_IN_OUT)) {
        return false;
    }
    if (style == CONSTANT) {
        out_segment->interpolation = SINEW_INTERPOLATION_STEP;
    } else if (style != LINEAR) {
        out_segment->easing = easings[(int)style];
        /* In a game, the older cubic runs its In and its Out the other way round. */
        const bool swapped = style == CUBIC && direction != SINEW_EASE_IN_OUT;
        out_segment->direction = (sinew_easing_direction)(swapped ? 1 - direction : direction);
    }
    return true;
}

bool sinewi_segment_to_pose(sinew_segment segment, uint32_t *out_style, uint32_t *out_direction)
{
    /* Out is the one direction of Constant that every player takes to mean "hold". */
    const bool step = segment.interpolation == SINEW_INTERPOLATION_STEP;
    *out_direction = step ? SINEW_EASE_OUT : segment.direction;
    *out_style = step                                     ? CONSTANT
                 : segment.easing == SINEW_EASING_CUBIC   ? CUBIC_V2
                 : segment.easing == SINEW_EASING_ELASTIC ? ELASTIC
                 : segment.easing == SINEW_EASING_BOUNCE  ? BOUNCE
                                                          : LINEAR;
    return step || (segment.interpolation == SINEW_INTERPOLATION_LINEAR && easings[*out_style] == segment.easing);
}
