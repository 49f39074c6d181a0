from nurb import Axis, Rot, assembly, hinge, use


@assembly
def hinged_box(length=40.0, open_deg=0.0):
    # Each part is modelled about the hinge's line. The lid prints on its top.
    lid = Rot(0, 180, 0) * use("lid", length=length)
    lid = hinge(lid, Axis((0, 0, 0), (-1, 0, 0)), through=(0, 125), at=open_deg)
    return use("box", length=length), lid, use("pin", length=length)
