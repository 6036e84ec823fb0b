"""Measuring a player: many games on seeded boards, on every core or on a cluster."""

from sapper.selfplay.result import BenchResult, Comparison, Estimate, Score
from sapper.selfplay.run import bench

__all__ = ["BenchResult", "Comparison", "Estimate", "Score", "bench"]
