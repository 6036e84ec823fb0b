from .moves import JudgedMove as JudgedMove
from .moves import Judgement as Judgement
from .summary import Summary as Summary
from .summary import replays_in as replays_in
from .walk import Review as Review
from .walk import review as review
