from nurb import *


def polish_exposed(body, keep_sharp, square_corners=()):
    # Skip the bed, concave edges, mating features and corners stated square.
    concave = concave_edges(body)
    zones = [s.bounding_box() for s in keep_sharp]

    def inside(b, z):
        return all(
            lo - 0.01 <= a and c <= hi + 0.01
            for a, c, lo, hi in zip(b.min, b.max, z.min, z.max, strict=True)
        )

    def exposed(e):
        b = e.bounding_box()
        if b.max.Z < 0.01 or any(e.is_same(c) for c in concave) or any(inside(b, z) for z in zones):
            return False
        if b.size.X + b.size.Y < 0.01 and any(
            abs(b.min.X - x) + abs(b.min.Y - y) < 0.01 for x, y in square_corners
        ):
            return False
        faces = [f for f in body.faces() if any(e.is_same(o) for o in f.edges())]
        # Seams and tangent joins have no corner to take off.
        return (
            len(faces) == 2 and faces[0].normal_at(e @ 0.5).dot(faces[1].normal_at(e @ 0.5)) < 0.99
        )

    # 1.1 keeps the corner triangles above the 1 mm2 sliver limit.
    return polish(body, body.edges().filter_by(exposed), 1.1)
