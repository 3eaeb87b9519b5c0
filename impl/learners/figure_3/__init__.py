"""The paper's learner (Figure 3), and generalised binary search on the same loop."""
