/* A game character: it walks and runs by its velocity, attacks with its upper body, watches a point, keeps
 * its feet on a ramp, and is rolled back half a second. */
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

static sinew_error error;

static void must(sinew_result result)
{
    if (result != SINEW_OK) {
        fprintf(stderr, "%s: %s\n", sinew_result_name(result), error.message);
        exit(1);
    }
}

/* Your physics goes here. This ground rises one in five towards -Z. */
static bool cast_ray(void *user, const sinew_cast *ray, sinew_hit *hit)
{
    (void)user;
    hit->fraction = (-0.2F * ray->origin.z - ray->origin.y) / ray->motion.y;
    hit->normal = (sinew_vec3){0, 0.9806F, 0.1961F};
    return hit->fraction >= 0 && hit->fraction <= 1;
}

/* Nothing, until the trigger "strike" plays the attack through once. */
static sinew_machine *make_attack_machine(sinew_context *context, sinew_clip *attack)
{
    sinew_machine *machine;
    must(sinew_machine_create(context, &machine, &error));
    sinew_state_desc state;
    sinew_state_desc_init(&state, sizeof state);
    state.name = "ready";
    must(sinew_machine_add_state(machine, &state, &error));
    state.name = "attack";
    state.clip = attack;
    state.loop = SINEW_LOOP_ONCE;
    must(sinew_machine_add_state(machine, &state, &error));

    sinew_transition_desc strike, recover;
    sinew_transition_desc_init(&strike, sizeof strike);
    sinew_transition_desc_init(&recover, sizeof recover);
    strike.to = "attack";
    strike.conditions = &(sinew_condition){"strike", SINEW_IS_TRIGGERED, 0};
    strike.condition_count = 1;
    strike.fade_seconds = 0.1;
    recover.from = "attack";
    recover.to = "ready";
    recover.exit_time = 0.9;
    must(sinew_machine_add_transition(machine, &strike, &error));
    must(sinew_machine_add_transition(machine, &recover, &error));
    return machine;
}

static const char *state_of(const sinew_animator *animator, sinew_controller controller)
{
    sinew_controller_status status;
    sinew_controller_status_init(&status, sizeof status);
    must(sinew_controller_query(animator, controller, &status));
    return status.state;
}

int main(void)
{
    sinew_context *context;
    sinew_asset *body;
    sinew_animator *animator;
    must(sinew_context_create(NULL, &context, &error));
    must(sinew_builtin_create(context, "r15", &body, &error));
    sinew_rig *rig = sinew_asset_rig(body, 0);
    must(sinew_animator_create(rig, NULL, &animator, &error));

    sinew_locomotion_desc gaits;
    sinew_locomotion_desc_init(&gaits, sizeof gaits);
    gaits.library = body;
    sinew_controller_desc layer;
    sinew_controller_desc_init(&layer, sizeof layer);
    sinew_controller legs, arms;
    must(sinew_locomotion_create(rig, &gaits, &layer.machine, &error));
    must(sinew_animator_add_controller(animator, &layer, &legs, &error));
    sinew_machine_release(layer.machine);

    layer.machine = make_attack_machine(context, sinew_asset_find_clip(body, "attack", &error));
    layer.priority = SINEW_PRIORITY_ACTION;
    must(sinew_mask_create(rig, 0, &layer.mask, &error));
    must(sinew_mask_set_subtree(layer.mask, sinew_rig_find_role(rig, SINEW_ROLE_CHEST), 1));
    must(sinew_animator_add_controller(animator, &layer, &arms, &error));
    sinew_machine_release(layer.machine);
    sinew_mask_release(layer.mask);

    sinew_feet_desc feet;
    sinew_feet_desc_init(&feet, sizeof feet);
    feet.cast = cast_ray;
    sinew_modifier look;
    must(sinew_animator_add_feet(animator, &feet, NULL, &error));
    must(sinew_animator_add_look_at(animator, NULL, &look, &error));
    must(sinew_look_at_set_target(animator, look, &(sinew_vec3){10, 8, -30}));

    const int32_t hand = sinew_rig_find_joint(rig, "RightHand");
    char snapshot[2048];
    size_t size = 0;
    bool rolled_back = false;
    for (int frame = 0; frame <= 90; frame++) {
        if (frame == 60) {
            must(sinew_animator_save(animator, snapshot, sizeof snapshot, &size, &error));
            must(sinew_controller_trigger(animator, arms, "strike", &error));
        }
        const float time = (float)frame / 60, gone = 4 * time * time;
        const sinew_mat4 placement =
            sinew_transform_to_mat4(&(sinew_transform){{0, 3 + 0.2F * gone, -gone}, {0, 0, 0, 1}, {1, 1, 1}});
        must(sinew_animator_set_placement(animator, &placement));
        must(sinew_controller_set_motion(animator, legs, (sinew_vec3){0, 0, -8 * time}, true));
        must(sinew_animator_update(animator, 1.0 / 60, NULL, &error));

        sinew_mat4 at;
        must(sinew_animator_joint_frames(animator, &hand, 1, &at, &error));
        if (frame % 30 == 0) {
            printf("frame %2d: %s, %s, hand at %.4f %.4f %.4f\n", frame, state_of(animator, legs),
                   state_of(animator, arms), at.m[12], at.m[13], at.m[14]);
        }
        if (frame == 90 && !rolled_back) {
            puts("back to frame 60");
            must(sinew_animator_restore(animator, snapshot, size, NULL, &error));
            rolled_back = true;
            frame = 59;
        }
    }
    sinew_animator_release(animator);
    sinew_asset_release(body);
    sinew_context_release(context);
    return 0;
}
