"""What the components are called. A name tells a component's role and nothing of its place."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pytest_nurb.task import Rolls

from .size import Plug

PLUGS = (
    Plug("audio jack", 6.5, 6.5),
    Plug("two-pin power", 6.0, 5.0),
    Plug("barrel jack", 9.0, 9.0),
    Plug("micro USB", 11.0, 7.0),
    Plug("USB-C", 12.5, 6.5),
    Plug("USB-A", 16.0, 8.0),
    Plug("ribbon", 20.0, 6.0),
)
_SHY = {"metal": ("gps", "radio", "compass"), "heat": ("thermometer", "barometer", "clock")}
_SOURCES = {
    "metal": ("battery", "relay", "choke", "transformer", "buzzer", "solenoid"),
    "heat": ("regulator", "charger", "amplifier", "motor_driver", "processor", "led_driver"),
}
_WITH_PORTS = ("hub", "interface", "logger", "codec", "programmer", "modem", "isolator", "bridge")
_OTHERS = ("memory", "filter", "fuse", "counter", "gyro", "timer", "multiplexer", "converter")


@dataclass(frozen=True)
class Shyness:
    """A keep-out, before the components have names."""

    shy: int
    why: str
    sources: Sequence[int]
    distance: float


def given(
    count: int, keep_outs: Sequence[Shyness], with_ports: Collection[int], rolls: Rolls
) -> list[str]:
    pools: list[Sequence[str]] = [_WITH_PORTS if n in with_ports else _OTHERS for n in range(count)]
    for each in keep_outs:
        pools[each.shy] = _SHY[each.why]
        for source in each.sources:
            pools[source] = _SOURCES[each.why]
    used: Counter[str] = Counter()
    names = []
    for pool in pools:
        name = min(rolls.shuffled(pool), key=used.__getitem__)
        used[name] += 1
        names.append(name if used[name] == 1 else f"{name}_{used[name]}")
    return names
