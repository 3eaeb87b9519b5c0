"""From a step that the solvers accepted to a proof that Coq can check. None of it is trusted."""
