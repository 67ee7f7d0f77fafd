/* clips.c: making clips, editing them while they play, and making others of them. */
#include "shelf.h"

static void wave(void *user, const sinew_curve_call *call)
{
    (void)user;
    for (int32_t i = 0; i < call->value_count; i++) {
        call->values[i] = 1 + sinew_ease(SINEW_EASING_SINE, SINEW_EASE_IN_OUT, call->time) / (i + 2);
    }
}

static void repay(void *user)
{
    (void)user;
    loans--;
}

static sinew_segment some_segment(void)
{
    sinew_segment segment = {.interpolation = (sinew_interpolation)index_of(3)};
    segment.easing = one_in(4) ? (sinew_easing)index_of(SINEW_EASING_BOUNCE + 1) : SINEW_EASING_NONE;
    segment.direction = (sinew_easing_direction)index_of(3);
    return segment;
}

static void give_keys(sinew_curve *curve)
{
    static const int32_t widths[] = {3, 4, 3, 3, 1};
    const int32_t keys = 1 + below(5);
    const int32_t width = (uint32_t)curve->property > 4 ? 4 : curve->axis >= 0 ? 1 : widths[curve->property];
    curve->key_count = odd() ? -below(2) : keys;
    curve->times = odd() ? NULL : key_times(keys, 2);
    curve->values = numbers(keys * width, curve->property == SINEW_PROPERTY_SCALE ? 0 : -1, 1);
    curve->in_slopes = odd() ? NULL : numbers(keys * width, -2, 2);
    curve->out_slopes = numbers(keys * width, -2, 2);
    curve->segment = one_in(3) ? some_segment() : curve->segment;
    if (one_in(6)) {
        sinew_segment *segments = SCRATCH(sinew_segment, keys);
        for (int32_t i = 0; i < keys; i++) {
            segments[i] = some_segment();
        }
        curve->segments = segments;
    }
}

static void add_curve(sinew_clip *clip, const sinew_rig *rig)
{
    DESC(sinew_curve, curve);
    curve.property = (sinew_property)index_of(5);
    curve.target = curve.property == SINEW_PROPERTY_CHANNEL ? word() : joint_name_of(rig);
    curve.target_parent = one_in(8) ? joint_name_of(rig) : NULL;
    curve.target_index = one_in(8) ? index_of(4) : curve.target_index;
    curve.axis = one_in(6) ? index_of(3) : curve.axis;
    curve.space = (sinew_curve_space)index_of(3);
    curve.euler_order = (sinew_euler_order)index_of(6);
    if (one_in(12)) {
        curve.function = wave;
        curve.release = repay;
    } else {
        give_keys(&curve);
    }
    (void)sinew_curve_find_target(&curve, rig);
    loans += CALL(sinew_clip_add_curve(clip, &curve, &error)) && curve.release != NULL;
}

static void add_marker(sinew_clip *clip)
{
    DESC(sinew_marker, marker);
    marker.time = seconds(1);
    marker.name = word();
    marker.value = word();
    CALL(sinew_clip_add_marker(clip, &marker, &error));
}

static sinew_clip_desc some_clip_desc(void)
{
    DESC(sinew_clip_desc, desc);
    desc.name = word();
    desc.loop = (sinew_loop)(odd() ? index_of(4) : 1 + below(3));
    desc.priority = (sinew_priority)(odd() ? index_of(8) : 1 + below(7));
    vary_seconds(&desc.duration, 2);
    return desc;
}

void make_clip(void)
{
    const sinew_rig *rig = pick(RIG);
    const sinew_clip_desc desc = some_clip_desc();
    sinew_clip *clip;
    CALL(sinew_clip_create(context, &desc, &clip, &error));
    shelve(CLIP, clip);
    for (int32_t i = below(6); i > 0; i--) {
        add_curve(clip, rig);
    }
    for (int32_t i = below(4); i > 0; i--) {
        add_marker(clip);
    }
}

static void edit_clip(void)
{
    const sinew_rig *rig = pick(RIG);
    sinew_clip *clip = pick(CLIP);
    sinew_clip_desc desc = clip && flip() ? *sinew_clip_describe(clip) : some_clip_desc();
    vary_seconds(&desc.duration, 2);
    const int32_t curve = index_of(sinew_clip_curve_count(clip)), marker = index_of(sinew_clip_marker_count(clip));
    switch (below(6)) {
    case 0: add_curve(clip, rig); break;
    case 1: add_marker(clip); break;
    case 2: CALL(sinew_clip_remove_curve(clip, curve)); break;
    case 3: CALL(sinew_clip_remove_marker(clip, marker)); break;
    case 4: CALL(sinew_clip_add_marker(clip, sinew_clip_marker(clip, marker), &error)); break;
    default: CALL(sinew_clip_configure(clip, &desc, &error)); break;
    }
}

static void make_table_clip(void)
{
    DESC(sinew_table_desc, desc);
    desc.rig = pick(RIG);
    desc.row_count = below(8);
    sinew_table_row *rows = SCRATCH(sinew_table_row, desc.row_count);
    const char *joint = joint_name_of(desc.rig);
    for (sinew_table_row *row = rows; row < rows + desc.row_count; row++) {
        row->time = seconds(1);
        *(one_in(4) ? &row->marker : one_in(6) ? &row->channel : &row->joint) = joint;
        vary_vector(&row->degrees, 400);
        vary_vector(&row->offset, 1);
        vary(&row->value, 0, 1);
        vary_flag(&row->hold);
        row->easing = some_segment().easing;
    }
    desc.rows = odd() ? NULL : rows;
    desc.rig = flip() ? desc.rig : NULL;
    desc.motion = (sinew_table_motion)index_of(3);
    desc.loop = some_clip_desc().loop;
    vary_seconds(&desc.duration, 2);
    sinew_clip *clip;
    CALL(sinew_clip_from_table(context, &desc, &clip, &error));
    shelve(CLIP, clip);
}

static void make_stock_clip(void)
{
    const char *name = sinew_stock_clip_name(index_of(10));
    const sinew_rig *rig = maybe(RIG);
    sinew_clip *clip;
    float speed;
    CALL(rig != NULL ? sinew_stock_clip_for_rig(rig, name, NULL, &clip, &speed, &error)
                     : sinew_stock_clip_create(context, name, &clip, &error));
    shelve(CLIP, clip);
}

static void pack_clip(void)
{
    sinew_rig *rig = pick(RIG);
    sinew_clip *clip = pick(CLIP), *made = NULL;
    DESC(sinew_pack_desc, desc);
    vary(&desc.tolerance, 0, 0.1F);
    vary(&desc.reach, 0, 1);
    vary_flag(&desc.compact);
    DESC(sinew_bind_report, report);
    if (sinew_clip_is_packed(clip) && flip()) {
        CALL(sinew_clip_unpack(clip, &made, &error));
    } else {
        CALL(flip() ? sinew_clip_pack(clip, rig, &desc, &made, &error) : sinew_clip_bind(clip, rig, &report, &error));
    }
    shelve(CLIP, made);
}

static void remake_clip(void)
{
    const sinew_rig *from = pick(RIG), *to = pick(RIG);
    sinew_clip *clip = pick(CLIP), *made = NULL;
    DESC(sinew_reduce_desc, reduce);
    vary(&reduce.radians, 0, 0.1F);
    vary(&reduce.distance, 0, 0.1F);
    vary(&reduce.amount, 0, 0.1F);
    DESC(sinew_retarget_desc, retarget);
    retarget.keys_per_second = number(1, 12);
    vary_flag(&retarget.plant_feet);
    vary_flag(&retarget.whole_body);
    const double start = seconds(1), end = start + seconds(1);
    sinew_vec3 travel;
    switch (below(7)) {
    case 0: CALL(sinew_clip_trim(clip, start, end, &made, &error)); break;
    case 1: CALL(sinew_clip_reduce(clip, &reduce, &made, &error)); break;
    case 2: CALL(sinew_clip_mirror(clip, from, &made, &error)); break;
    case 3: CALL(sinew_clip_in_place(clip, from, &made, &travel, &error)); break;
    case 4: CALL(sinew_clip_close_loop(clip, start, &made, &error)); break;
    default: CALL(sinew_clip_retarget(clip, from, to, &retarget, &made, &error)); break;
    }
    shelve(CLIP, made);
}

static void examine_clip(void)
{
    sinew_rig *rig = pick(RIG);
    sinew_clip *clip = pick(CLIP);
    sinew_pose *pose = pick(POSE);
    DESC(sinew_gait, gait);
    sinew_findings *findings = NULL;
    switch (below(6)) {
    case 0: CALL(sinew_clip_check(clip, rig, NULL, &findings, &error)); break;
    case 1: CALL(sinew_clip_measure_gait(clip, rig, &gait, &error)); break;
    default: CALL(sinew_clip_evaluate(clip, seconds(2), pose, &error)); break;
    }
    expect_finite(&gait.speed, sizeof gait.speed, "gait");
    for (int32_t i = 0; i < sinew_findings_count(findings); i++) {
        REQUIRE(sinew_findings_at(findings, i)->message[0] != '\0');
    }
    sinew_findings_release(findings);
}

static void register_clip(void)
{
    sinew_clip *clip = pick(CLIP);
    sinew_registry *registry;
    const char *id = NULL;
    CALL(sinew_registry_create(context, &registry, &error));
    CALL(sinew_registry_add(registry, clip, &id, &error));
    CALL(sinew_registry_set(registry, flip() ? id : word(), flip() ? clip : NULL, &error));
    shelve(CLIP, sinew_clip_retain(sinew_registry_find(registry, sinew_registry_id(registry, index_of(2)), &error)));
    sinew_registry_release(registry);
}

const action clip_actions[] = {
    {"make_clip", make_clip, 4},
    {"edit_clip", edit_clip, 6},
    {"make_table_clip", make_table_clip, 1},
    {"make_stock_clip", make_stock_clip, 1},
    {"pack_clip", pack_clip, 2},
    {"remake_clip", remake_clip, 3},
    {"examine_clip", examine_clip, 2},
    {"register_clip", register_clip, 1},
    {0},
};
