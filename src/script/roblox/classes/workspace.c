/* workspace.c: casts into the Workspace, and what lies within a volume of it. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/overlaps.h"

typedef struct filter {
    lua_State *L;
    sinewi_raycast_params params;
    int list; /* 0 for none. */
} filter;

/* It allocates nothing, and so cannot raise inside the cast. */
static bool lets_through(const filter *f, const sinewi_instance *part)
{
    const bool collides = sinewi_get_number(part, "CanCollide") != 0;
    if (!collides && (f->params.respects_can_collide || sinewi_get_number(part, "CanQuery") == 0)) {
        return false;
    }
    const sinewi_live *listed = NULL;
    for (int32_t i = 1; f->list != 0 && (listed = sinewi_listed(f->L, f->list, i)) != NULL; i++) {
        if (sinewi_instance_within(part, listed->instance)) {
            break;
        }
    }
    return (listed != NULL) == f->params.includes;
}

static bool accepts(void *user, sinew_collider collider, const sinew_collider_desc *desc)
{
    (void)collider;
    return lets_through(user, ((const sinewi_live *)desc->user)->instance);
}

static filter optional_filter(lua_State *L, int index, const sinewi_datatype *type)
{
    filter f = {.L = L};
    if (!lua_isnoneornil(L, index)) {
        f.params = *(sinewi_raycast_params *)sinewi_check_datatype(L, index, type);
        sinewi_vm_push_fields(L, index);
        lua_rawgeti(L, -1, 1);
        f.list = lua_gettop(L);
    }
    return f;
}

static bool hits(sinewi_game *game, filter f, sinewi_ray ray, float radius, sinew_hit *out_hit)
{
    sinew_cast cast;
    sinew_cast_init(&cast, sizeof cast);
    cast.origin = ray.origin;
    cast.motion = ray.direction;
    cast.radius = radius;
    cast.accept = accepts;
    cast.user = &f;
    sinew_hit_init(out_hit, sizeof *out_hit);
    return sinew_collision_world_cast(sinewi_place_parts(f.L, game), &cast, out_hit);
}

static int cast(lua_State *L, sinewi_live *self, float radius, int motion)
{
    const sinewi_ray ray = {sinewi_check_vector3(L, 2), sinewi_check_vector3(L, motion)};
    const filter f = optional_filter(L, motion + 1, &sinewi_raycast_params_type);
    sinew_hit hit;
    lua_pushnil(L);
    if (hits(self->game, f, ray, radius, &hit)) {
        *(sinewi_raycast_result *)sinewi_vm_new(L, sinewi_raycast_result_type.class, sizeof(sinewi_raycast_result)) =
            (sinewi_raycast_result){hit.point, hit.normal, hit.fraction * sinewi_vec3_length(ray.direction),
                                    hit.material};
        sinewi_vm_push_fields(L, lua_gettop(L));
        sinewi_push_live(L, hit.user);
        lua_rawseti(L, -2, 1);
        lua_pop(L, 1);
    }
    return 1;
}

static int raycast(lua_State *L, sinewi_live *self)
{
    return cast(L, self, 0, 3);
}

static int spherecast(lua_State *L, sinewi_live *self)
{
    return cast(L, self, (float)fmax(sinewi_check_finite(L, 3), 0), 4);
}

/* The older calls, which take an instance or a list of them, and give the part, point, normal and material. */
static int find_on_ray(lua_State *L, sinewi_live *self, bool includes)
{
    enum { AIR = 1792 };
    const sinewi_ray ray = *(sinewi_ray *)sinewi_check_datatype(L, 2, &sinewi_ray_type);
    lua_settop(L, 3);
    if (!lua_istable(L, 3)) {
        lua_newtable(L);
        sinewi_push_live(L, sinewi_optional_live(L, 3, SINEWI_INSTANCE));
        lua_rawseti(L, -2, 1);
    }
    sinew_hit hit;
    if (!hits(self->game, (filter){L, {.includes = includes}, lua_gettop(L)}, ray, 0, &hit)) {
        hit = (sinew_hit){.point = sinewi_vec3_add(ray.origin, ray.direction), .material = AIR};
    }
    sinewi_push_live(L, hit.user);
    sinewi_push_vector3(L, hit.point);
    sinewi_push_vector3(L, hit.normal);
    sinewi_push_enum(L, "Material", hit.material);
    return 4;
}

static int find_ignoring(lua_State *L, sinewi_live *self)
{
    return find_on_ray(L, self, false);
}

static int find_among(lua_State *L, sinewi_live *self)
{
    return find_on_ray(L, self, true);
}

/* Parts that only lie against the volume are not in it. */
static int push_parts_in(sinewi_game *game, filter f, sinewi_volume volume, const sinewi_live *except)
{
    lua_State *L = f.L;
    sinewi_survey(L, game);
    lua_newtable(L);
    for (int32_t i = 0, count = 0; i < game->pieces.count && (count == 0 || count != f.params.most_parts); i++) {
        sinewi_live *part = game->pieces.items[i];
        if (part != except && sinewi_is_a(part->instance, SINEWI_BASE_PART) && lets_through(&f, part->instance)) {
            const sinewi_volume parts = sinewi_volume_of(L, part);
            if (sinewi_volumes_meet(&volume, &parts, -1e-4F)) {
                sinewi_push_live(L, part);
                lua_rawseti(L, -2, ++count);
            }
        }
    }
    return 1;
}

static int parts_in_box(lua_State *L, sinewi_live *self)
{
    const sinewi_volume box = {sinewi_check_cframe(L, 2), sinewi_vec3_scale(sinewi_check_vector3(L, 3), 0.5F), 0};
    return push_parts_in(self->game, optional_filter(L, 4, &sinewi_overlap_params_type), box, NULL);
}

static int parts_in_radius(lua_State *L, sinewi_live *self)
{
    const sinewi_volume ball = {.frame = sinewi_cframe_from(sinewi_check_vector3(L, 2), (sinew_quat){0, 0, 0, 1}),
                                .radius = (float)sinewi_check_finite(L, 3)};
    return push_parts_in(self->game, optional_filter(L, 4, &sinewi_overlap_params_type), ball, NULL);
}

static int parts_in_part(lua_State *L, sinewi_live *self)
{
    sinewi_live *part = sinewi_check_live(L, 2, SINEWI_BASE_PART);
    return push_parts_in(self->game, optional_filter(L, 3, &sinewi_overlap_params_type), sinewi_volume_of(L, part),
                         part);
}

int sinewi_get_touching_parts(lua_State *L, sinewi_live *self)
{
    const filter f = {L, {.respects_can_collide = !sinewi_is_heard(self, "Touched")}, 0};
    return push_parts_in(self->game, f, sinewi_volume_of(L, self), self);
}

static int get_time(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_number(L, sinewi_host_time(L));
}

const sinewi_binding sinewi_workspace_members[] = {SINEWI_READ_ONLY("DistributedGameTime", get_time),
                                                   SINEWI_METHOD("Raycast", raycast),
                                                   SINEWI_METHOD("Spherecast", spherecast),
                                                   SINEWI_METHOD("GetPartBoundsInBox", parts_in_box),
                                                   SINEWI_METHOD("GetPartBoundsInRadius", parts_in_radius),
                                                   SINEWI_METHOD("GetPartsInPart", parts_in_part),
                                                   SINEWI_METHOD("FindPartOnRay", find_ignoring),
                                                   SINEWI_METHOD("FindPartOnRayWithIgnoreList", find_ignoring),
                                                   SINEWI_METHOD("FindPartOnRayWithWhitelist", find_among),
                                                   SINEWI_METHOD("GetServerTimeNow", get_time),
                                                   {0}};
