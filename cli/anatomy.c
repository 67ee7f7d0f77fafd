#include "anatomy.h"

#include <sinew/anatomy.h>

#include <math.h>

/* Roles come in rows: five of the trunk, and then four of each limb. */
static const struct {
    const char *title;
    sinew_role first;
    int count;
} rows[] = {{"hips, spine, chest", SINEW_ROLE_HIPS, 3}, {"neck, head", SINEW_ROLE_NECK, 2},
            {"left arm", SINEW_ROLE_LEFT_COLLAR, 4},    {"right arm", SINEW_ROLE_RIGHT_COLLAR, 4},
            {"left leg", SINEW_ROLE_LEFT_UPPER_LEG, 4}, {"right leg", SINEW_ROLE_RIGHT_UPPER_LEG, 4}};

static void print_direction(sinew_vec3 v)
{
    const float parts[3] = {v.x, v.y, v.z};
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(parts[axis]) > 0.9999F) {
            printf("%c%c", parts[axis] < 0 ? '-' : '+', 'X' + axis);
            return;
        }
    }
    printf("(%.2f, %.2f, %.2f)", (double)v.x, (double)v.y, (double)v.z);
}

void print_anatomy(const sinew_rig *rig)
{
    const sinew_anatomy *anatomy = sinew_rig_anatomy(rig);
    sinew_error error;
    if (sinew_rig_require_humanoid(rig, &error) == SINEW_OK) {
        printf("  Humanoid: faces ");
        print_direction(anatomy->forward);
        printf(" with ");
        print_direction(anatomy->up);
        printf(" up, %.3g units tall, legs %.3g, floor at %.3g\n", (double)anatomy->height, (double)anatomy->leg_length,
               (double)anatomy->floor);
    } else if (anatomy->leg_length > 0 || sinew_rig_limb(rig, SINEW_ANATOMY_LEFT_ARM) != NULL) {
        printf("  T");
        print_text(stdout, error.message + 1);
        putchar('\n');
    } else {
        return;
    }
    for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
        printf("    %-20s", rows[r].title);
        for (int i = 0; i < rows[r].count; i++) {
            const sinew_joint *joint =
                sinew_rig_joint(rig, sinew_rig_find_role(rig, (sinew_role)((int)rows[r].first + i)));
            printf("%s", i > 0 ? ", " : "");
            print_text(stdout, joint == NULL ? "-" : joint->name[0] ? joint->name : "(unnamed)");
        }
        putchar('\n');
    }
}

static void json_vector(json_writer *json, const char *key, sinew_vec3 v)
{
    json_floats(json, key, (const float[]){v.x, v.y, v.z}, 3);
}

void json_anatomy(json_writer *json, const sinew_rig *rig)
{
    const sinew_anatomy *anatomy = sinew_rig_anatomy(rig);
    json_open(json, "humanoid", '{');
    json_flag(json, "found", anatomy->is_humanoid);
    if (anatomy->is_humanoid) {
        json_vector(json, "forward", anatomy->forward);
        json_vector(json, "up", anatomy->up);
        json_float(json, "height", anatomy->height);
        json_float(json, "leg_length", anatomy->leg_length);
        json_float(json, "floor", anatomy->floor);
    }
    json_open(json, "map", '{');
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        const int32_t index = sinew_rig_find_role(rig, role);
        const sinew_joint *joint = sinew_rig_joint(rig, index);
        if (joint != NULL && joint->name[0] != '\0' && sinew_rig_find_joint(rig, joint->name) == index) {
            json_text(json, sinew_role_name(role), joint->name);
        } else if (joint != NULL) {
            json_number(json, sinew_role_name(role), index);
        }
    }
    json_close(json, '}');
    json_close(json, '}');
}
