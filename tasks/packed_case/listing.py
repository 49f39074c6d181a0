"""The project's file of components, cables and keep-outs."""

import json

from .size import Size

FILE = "components.toml"


def listing(size: Size) -> str:
    lines = [
        "# Lengths are in mm. A port's width and height are those of its plug.",
        "[components]",
    ]
    for each in size.components:
        said = f"length = {each.length}, width = {each.width}, height = {each.height}"
        if plug := each.plug:
            said += (
                f', port = {{ plug = "{plug.kind}", width = {plug.width}, height = {plug.height} }}'
            )
        lines.append(f"{each.name} = {{ {said} }}")
    for cable in size.cables:
        between = json.dumps([cable.one, cable.other])
        lines += ["", "[[cables]]", f"between = {between}", f"length = {cable.length}"]
    for keep_out in size.keep_outs:
        lines += [
            "",
            "[[keep_outs]]",
            f'component = "{keep_out.component}"',
            f"away_from = {json.dumps(keep_out.away_from)}  # {keep_out.why}",
            f"distance = {keep_out.distance}",
        ]
    return "\n".join(lines) + "\n"
