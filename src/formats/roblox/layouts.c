#include "formats/roblox/layouts.h"

#include <string.h>

#define CFRAME_ELEMENTS(in)                                                                                            \
    in "X " in "Y " in "Z " in "R00 " in "R01 " in "R02 " in "R10 " in "R11 " in "R12 " in "R20 " in "R21 " in "R22"

const sinewi_layout sinewi_layouts[SINEWI_TYPE_COUNT] = {
    [SINEWI_TYPE_STRING] = {0x01, "string", NULL, NULL},
    [SINEWI_TYPE_SOURCE] = {0x01, "ProtectedString", NULL, NULL},
    [SINEWI_TYPE_BLOB] = {0x01, "BinaryString", NULL, NULL},
    [SINEWI_TYPE_CONTENT_ID] = {0x01, "Content", NULL, NULL},
    [SINEWI_TYPE_CONTENT] = {0x22, "Content", NULL, NULL},
    [SINEWI_TYPE_BOOL] = {0x02, "bool", "b", ""},
    [SINEWI_TYPE_INT] = {0x03, "int", "i", ""},
    [SINEWI_TYPE_INT64] = {0x1b, "int64", "l", ""},
    [SINEWI_TYPE_FLOAT] = {0x04, "float", "f", ""},
    [SINEWI_TYPE_DOUBLE] = {0x05, "double", "D", ""},
    [SINEWI_TYPE_ENUM] = {0x12, "token", "u", ""},
    [SINEWI_TYPE_BRICK_COLOR] = {0x0b, "int", "u", ""},
    [SINEWI_TYPE_REFERENCE] = {0x13, "Ref", NULL, NULL},
    [SINEWI_TYPE_SHARED] = {0x1c, "SharedString", NULL, NULL},
    [SINEWI_TYPE_NET_ASSET] = {0x1c, "NetAssetRef", NULL, NULL},
    [SINEWI_TYPE_VECTOR2] = {0x0d, "Vector2", "ff", "X Y"},
    [SINEWI_TYPE_VECTOR3] = {0x0e, "Vector3", "fff", "X Y Z"},
    [SINEWI_TYPE_VECTOR3_INT16] = {0x14, "Vector3int16", "HHH", "X Y Z"},
    [SINEWI_TYPE_CFRAME] = {0x10, "CoordinateFrame", "ffffffffffff", CFRAME_ELEMENTS("")},
    [SINEWI_TYPE_OPTIONAL_CFRAME] = {0x1e, "OptionalCoordinateFrame", "ffffffffffff", CFRAME_ELEMENTS("CFrame.")},
    [SINEWI_TYPE_COLOR3] = {0x0c, "Color3", "fff", "R G B"},
    [SINEWI_TYPE_COLOR3_UINT8] = {0x1a, "Color3uint8", "bbb", "R G B"},
    [SINEWI_TYPE_UDIM] = {0x06, "UDim", "fi", "S O"},
    [SINEWI_TYPE_UDIM2] = {0x07, "UDim2", "fifi", "XS XO YS YO"},
    [SINEWI_TYPE_RAY] = {0x08, "Ray", "FFFFFF", "origin.X origin.Y origin.Z direction.X direction.Y direction.Z"},
    [SINEWI_TYPE_RECT] = {0x18, "Rect2D", "ffff", "min.X min.Y max.X max.Y"},
    [SINEWI_TYPE_FACES] = {0x09, "Faces", "b", "faces"},
    [SINEWI_TYPE_AXES] = {0x0a, "Axes", "b", "axes"},
    [SINEWI_TYPE_NUMBER_RANGE] = {0x17, "NumberRange", "FF", NULL},
    [SINEWI_TYPE_NUMBER_SEQUENCE] = {0x15, "NumberSequence", NULL, NULL},
    [SINEWI_TYPE_COLOR_SEQUENCE] = {0x16, "ColorSequence", NULL, NULL},
    [SINEWI_TYPE_PHYSICAL] = {0x19, "PhysicalProperties", NULL,
                              "Density Friction Elasticity FrictionWeight ElasticityWeight AcousticAbsorption"},
    [SINEWI_TYPE_FONT] = {0x20, "Font", NULL, NULL},
    [SINEWI_TYPE_UNIQUE_ID] = {0x1f, "UniqueId", "uuq", NULL},
    [SINEWI_TYPE_CAPABILITIES] = {0x21, "SecurityCapabilities", "l", ""},
    [SINEWI_TYPE_FOREIGN] = {0, "", NULL, NULL},
};

sinewi_type sinewi_type_of_tag(const char *tag)
{
    sinewi_type type = 0;
    while (type < SINEWI_TYPE_FOREIGN && strcmp(sinewi_layouts[type].tag, tag) != 0) {
        type++;
    }
    return strcmp(tag, "CFrame") == 0 ? SINEWI_TYPE_CFRAME : type;
}

/* `list` has a space before and after each word. */
static bool listed(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at + 1, word)) != NULL;) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static sinewi_type type_of_text(const char *class_name, const char *property)
{
    static const char blobs[] =
        " AttributesSerialize ChildData ChildData2 CollisionGroupData GuidBinaryString HiddenServices"
        " InternalOverrideFACSData LODData MaterialColors MeshData MeshData2 PhysicsData PhysicsGrid"
        " SerializedEmulatedPolicyInfo SmoothGrid Tags ValuesAndTimes VisibleServices ";
    static const char addresses[] =
        " AnimationId AssetId BottomImage CageMeshId ColorMap CursorIcon Graphic HSRAssetId HoverImage Image"
        " LinkedSource MeshID MeshId MetalnessMap MidImage MoonTextureId NormalMap PackageIdSerialize PantsTemplate"
        " PressedImage ReferenceMeshId RoughnessMap ShirtTemplate SkyboxBk SkyboxDn SkyboxFt SkyboxLf SkyboxRt SkyboxUp"
        " SoundId SunTextureId TemporaryCageMeshId TemporaryReferenceId Texture TextureID TextureId TexturePack"
        " TopImage Video ";
    if (listed(blobs, property) || (strcmp(class_name, "BinaryStringValue") == 0 && strcmp(property, "Value") == 0)) {
        return SINEWI_TYPE_BLOB;
    }
    if (listed(addresses, property)) {
        return SINEWI_TYPE_CONTENT_ID;
    }
    return strcmp(property, "Source") == 0 ? SINEWI_TYPE_SOURCE : SINEWI_TYPE_STRING;
}

sinewi_type sinewi_type_of_id(uint8_t id, const char *class_name, const char *property)
{
    sinewi_type type = 0;
    while (type < SINEWI_TYPE_FOREIGN && sinewi_layouts[type].id != id) {
        type++;
    }
    if (type == SINEWI_TYPE_SHARED && strcmp(property, "SolidMeshHolder") == 0) {
        return SINEWI_TYPE_NET_ASSET;
    }
    return type == SINEWI_TYPE_STRING ? type_of_text(class_name, property) : type;
}

bool sinewi_is_brick_color(const char *class_name, const char *property)
{
    return listed(" BrickColor Color HeadColor LeftArmColor LeftLegColor RightArmColor RightLegColor SkinColor"
                  " TeamColor TorsoColor ",
                  property) ||
           strcmp(class_name, "BrickColorValue") == 0;
}

size_t sinewi_field_size(char field)
{
    return field == 'b' ? 1 : field == 'H' ? 2 : field == 'l' || field == 'q' || field == 'D' ? 8 : 4;
}

size_t sinewi_fields_size(const char *fields, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count && fields[i] != '\0'; i++) {
        size += sinewi_field_size(fields[i]);
    }
    return size;
}

size_t sinewi_field_at(sinewi_type type, size_t place)
{
    return type == SINEWI_TYPE_UDIM2 && (place == 1 || place == 2) ? 3 - place : place;
}

size_t sinewi_point_size(sinewi_type type)
{
    return (type == SINEWI_TYPE_COLOR_SEQUENCE ? 5 : type == SINEWI_TYPE_NUMBER_SEQUENCE ? 3 : 2) * sizeof(float);
}

size_t sinewi_physical_size(uint8_t flags)
{
    return (flags & 1 ? 5U + (flags >> 1 & 1) : 0) * sizeof(float);
}

bool sinewi_rotation_of_id(uint8_t id, float rotation[9])
{
    /* The first two columns are each one of +X +Y +Z -X -Y -Z. */
    const int x = (id - 1) / 6, y = (id - 1) % 6;
    if (id == 0 || x > 5 || x % 3 == y % 3) {
        return false;
    }
    const int z = 3 - x % 3 - y % 3;
    const bool flipped = ((x > 2) != (y > 2)) != ((x + 1) % 3 != y % 3);
    memset(rotation, 0, 9 * sizeof(float));
    rotation[3 * (x % 3)] = x > 2 ? -1 : 1;
    rotation[3 * (y % 3) + 1] = y > 2 ? -1 : 1;
    rotation[3 * z + 2] = flipped ? -1 : 1;
    return true;
}
