/* decompose.c: from a matrix back to translation, rotation and scale, by one-sided Jacobi turns:
 * the matrix's columns are turned in pairs until they are square to each other. */
#include "base/maths.h"

#include <string.h>

/* Columns nearer to square than this are an exporter's rounding, not shear. */
static const double least_shear = 1e-5;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double product[3])
{
    for (int i = 0; i < 3; i++) {
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

static double normalize(double v[3])
{
    const double length = sqrt(dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++) {
        v[i] /= length;
    }
    return length;
}

static void turn_pair(double a[3], double b[3], double cosine, double sine)
{
    for (int i = 0; i < 3; i++) {
        const double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* Leaves columns = the original * turns. Returns whether anything had to turn. */
static bool make_square(double columns[3][3], double turns[3][3])
{
    bool turned = false;
    for (int step = 0; step < 30; step++) {
        double *a = columns[step % 3], *b = columns[(step + 1) % 3];
        const double overlap = dot(a, b);
        if (fabs(overlap) <= (turned ? 1e-12 : least_shear) * sqrt(dot(a, a) * dot(b, b))) {
            continue;
        }
        const double ratio = (dot(b, b) - dot(a, a)) / (2 * overlap);
        const double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(1 + ratio * ratio));
        const double cosine = 1 / sqrt(1 + tangent * tangent);
        turn_pair(a, b, cosine, cosine * tangent);
        turn_pair(turns[step % 3], turns[(step + 1) % 3], cosine, cosine * tangent);
        turned = true;
    }
    return turned;
}

/* Turns square columns, some of which may be zero, into a right-handed frame and its scales. */
static void split_scale(double columns[3][3], double scale[3])
{
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        scale[i] = normalize(columns[i]);
        longest = scale[i] > scale[longest] ? i : longest;
    }
    const int second = (longest + (scale[(longest + 1) % 3] >= scale[(longest + 2) % 3] ? 1 : 2)) % 3;
    const int least = 3 - longest - second;
    if (scale[longest] == 0) {
        columns[longest][longest] = 1;
    }
    if (scale[second] <= 1e-12 * scale[longest]) {
        const double *axis = columns[longest];
        cross(axis,
              fabs(axis[least]) < 0.9 ? (double[3]){least == 0, least == 1, least == 2}
                                      : (double[3]){second == 0, second == 1, second == 2},
              columns[second]);
        normalize(columns[second]);
    }
    double completed[3];
    cross(columns[(least + 1) % 3], columns[(least + 2) % 3], completed);
    const bool mirrored = dot(completed, columns[least]) < 0;
    memcpy(columns[least], completed, sizeof completed);
    scale[least] = mirrored ? -scale[least] : scale[least];
}

static sinew_quat to_quaternion(double c[3][3])
{
    /* Each row is the quaternion times one of its own components; the largest loses least. */
    const sinewi_dquat candidates[4] = {
        {{1 + c[0][0] - c[1][1] - c[2][2], c[0][1] + c[1][0], c[0][2] + c[2][0], c[1][2] - c[2][1]}},
        {{c[0][1] + c[1][0], 1 - c[0][0] + c[1][1] - c[2][2], c[1][2] + c[2][1], c[2][0] - c[0][2]}},
        {{c[0][2] + c[2][0], c[1][2] + c[2][1], 1 - c[0][0] - c[1][1] + c[2][2], c[0][1] - c[1][0]}},
        {{c[1][2] - c[2][1], c[2][0] - c[0][2], c[0][1] - c[1][0], 1 + c[0][0] + c[1][1] + c[2][2]}}};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = candidates[i].q[i] > candidates[best].q[best] ? i : best;
    }
    return sinewi_dquat_narrow(sinewi_dquat_normalize(candidates[best]));
}

bool sinewi_mat4_decompose(const sinew_mat4 *matrix, sinew_transform *outer, sinew_quat *inner)
{
    double columns[3][3], turns[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, scale[3];
    for (int i = 0; i < 9; i++) {
        columns[i / 3][i % 3] = matrix->m[i / 3 * 4 + i % 3];
    }
    const bool sheared = make_square(columns, turns);
    split_scale(columns, scale);
    outer->translation = sinewi_mat4_column(matrix, 3);
    outer->rotation = to_quaternion(columns);
    outer->scale = (sinew_vec3){(float)scale[0], (float)scale[1], (float)scale[2]};
    *inner = sinew_quat_inverse(to_quaternion(turns));
    return sheared;
}
