"""The state graph, agents as tables, the solver, scores and the look-ahead."""
