from nurb import *
from system import height


@assembly
def lid_linkage(screw=2.9):
    """Fourteen-bar linkage for both lids, closed.

    screw: diameter of the pivot screws
    """
    return (
        Pos(0, 0, height("plate")) * use("plate", screw=screw),
        Pos(0, 0, height("bracket_1")) * use("bracket_1", screw=screw),
        Pos(0, 0, height("bracket_2")) * use("bracket_2", screw=screw),
        Pos(0, 0, height("link_a")) * use("link_a", screw=screw),
        Pos(0, 0, height("link_b")) * use("link_b", screw=screw),
        Pos(0, 0, height("link_c")) * use("link_c", screw=screw),
        Pos(0, 0, height("link_d")) * use("link_d", screw=screw),
        Pos(0, 0, height("link_e")) * use("link_e", screw=screw),
        Pos(0, 0, height("link_f")) * use("link_f", screw=screw),
        Pos(0, 0, height("link_g")) * use("link_g", screw=screw),
        Pos(0, 0, height("link_h")) * use("link_h", screw=screw),
        Pos(0, 0, height("link_i")) * use("link_i", screw=screw),
        Pos(0, 0, height("link_j")) * use("link_j", screw=screw),
        Pos(0, 0, height("link_k")) * use("link_k", screw=screw),
    )
