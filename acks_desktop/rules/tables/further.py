"""The shape of data/further.toml, which holds five topics under the keys that packs use."""

from acks_desktop.core.schema import Data
from acks_desktop.rules.tables.aging import Aging
from acks_desktop.rules.tables.poisons import Poisons
from acks_desktop.rules.tables.sinkholes import Sinkholes
from acks_desktop.rules.tables.slavery import Slavery
from acks_desktop.rules.tables.transformations import Transforming


class FurtherRules(Data):
    aging: Aging
    poison: Poisons
    sinkholes: Sinkholes
    transformation: Transforming
    slavery: Slavery
