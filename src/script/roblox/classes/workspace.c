/* workspace.c: casts into the Workspace. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/linkage.h"

typedef struct filter {
    lua_State *L;
    sinewi_raycast_params params;
    int list; /* 0 for none. */
} filter;

/* It allocates nothing, and so cannot raise inside the cast. */
static bool accepts(void *user, sinew_collider collider, const sinew_collider_desc *desc)
{
    (void)collider;
    const filter *f = user;
    const sinewi_instance *part = ((const sinewi_live *)desc->user)->instance;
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

static int cast(lua_State *L, sinewi_live *self, float radius, int motion)
{
    filter f = {.L = L};
    sinew_cast cast;
    sinew_cast_init(&cast, sizeof cast);
    cast.origin = sinewi_check_vector3(L, 2);
    cast.motion = sinewi_check_vector3(L, motion);
    cast.radius = radius;
    cast.accept = accepts;
    cast.user = &f;
    if (!lua_isnoneornil(L, motion + 1)) {
        f.params = *(sinewi_raycast_params *)sinewi_check_datatype(L, motion + 1, &sinewi_raycast_params_type);
        sinewi_vm_push_fields(L, motion + 1);
        lua_rawgeti(L, -1, 1);
        f.list = lua_gettop(L);
    }
    sinew_hit hit;
    sinew_hit_init(&hit, sizeof hit);
    lua_pushnil(L);
    if (sinew_collision_cast(sinewi_place_parts(L, self->game), &cast, &hit)) {
        *(sinewi_raycast_result *)sinewi_vm_new(L, sinewi_raycast_result_type.class, sizeof(sinewi_raycast_result)) =
            (sinewi_raycast_result){hit.point, hit.normal, hit.fraction * sinewi_vec3_length(cast.motion),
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

static int get_time(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_number(L, sinewi_host_time(L));
}

const sinewi_binding sinewi_workspace_members[] = {SINEWI_READ_ONLY("DistributedGameTime", get_time),
                                                   SINEWI_METHOD("Raycast", raycast),
                                                   SINEWI_METHOD("Spherecast", spherecast),
                                                   SINEWI_METHOD("GetServerTimeNow", get_time),
                                                   {0}};
