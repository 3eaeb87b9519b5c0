(** Claims on Dasgupta's "Coarse sample complexity bounds for active learning" (NIPS 2005).

    Written by splitindex. Read this file and the top of Base.v, and leave the proofs to Coq.
    Audit.v proves each claim in every setting, and for every value of each Variable.

    ∀[i < n], ∃[i < n], ∑[i < n] and #{i < n | ...} range over i = 0, ..., n-1. ℙ[x : Point | ...]
    is the chance under P, and 𝔼 is the mean. = compares numbers, and ≡ other things. *)

From SplitIndex Require Import Base.
Import Symbols.

Section Claims.
Context {setting : Setting}.

(** * binary-search *)

Variable ε : R.                   (* the accuracy: an edge is long if its ends are over ε apart *)
Variable δ : R.                   (* the chance of failure that is allowed *)
Variable position : Point → R.
  (* position(x) is the place of x on the line, or its angle in turns on the circle *)
Variable label : Hyp → Point → Prop.  (* label(h, x) says that h labels the point x with 1 *)
Variable z : Int → Point.         (* z(j) is the j-th point drawn *)
Variable h : Hyp.                 (* a hypothesis *)
Variable coins : Outcome → R.     (* coins(ω) is all of the learner's own random choices *)
Variable draw : Outcome → Int → Point.  (* draw(ω, j) is the j-th point of the sample *)
Variable w : Hyp → R.             (* w(h) is the position of the threshold h *)
Variable m : Int.                 (* the number of points drawn *)

(** the least index below n that has the property A, or n if none has *)
Definition First (A : Int → Prop) (n : Int) : Int :=
  iterate (λ i s : Int, (If s = i ∧ ¬ A i then i + 1 else s)%Int) 0%Int n.

(** the place halfway, rounded down *)
Definition Middle (low high : Int) : Int := ⌊(low + high) / 2⌋.

(** the upper end (if b) or the lower end of a range, after the answer A at its middle: yes
    lowers `high` to the middle, and no raises `low` past it *)
Definition Halved (A : Int → Prop) (low high : Int) (b : Prop) : Int :=
  If low < high ∧ (A (Middle low high) ↔ b)
  then (If b then Middle low high else Middle low high + 1) else If b then high else low.

(** the upper end (if b) or the lower end of the range from 0 to m, after t halvings *)
Definition End (A : Int → Prop) (m t : Int) : Prop → Int :=
  iterate (λ (i : Int) (R' : Prop → Int) (b : Prop), Halved A (R' False) (R' True) b)
    (λ b : Prop, (If b then m else 0)%Int) t.

(** how many halvings make the ends of the range meet *)
Definition Halvings (A : Int → Prop) (m : Int) : Int :=
  First (λ t : Int, End A m t False = End A m t True) m.

(** how many of the candidates C below n come before k, by the key f and then by index *)
Definition Place (C : Int → Prop) (f : Int → R) (n k : Int) : Int :=
  #{j < n | C j ∧ ite (j < k) (f j ≤ f k) (f j < f k)}.

(** the candidate in place q, counted from 0, or n if there is none *)
Definition Nth (C : Int → Prop) (f : Int → R) (n q : Int) : Int :=
  First (λ k : Int, C k ∧ Place C f n k = q) n.

(** the number of queries of a binary search among the candidates, with the answers A *)
Definition SearchLength (C : Int → Prop) (f : Int → R) (n : Int) (A : Int → Prop) : Int :=
  Halvings (λ q : Int, A (Nth C f n q)) #{j < n | C j}.

(** no earlier point of z has the position of point j *)
Definition New (z : Int → Point) (j : Int) : Prop := ∀[i < j] ¬ (position (z i) = position (z j)).

(** the number of labels asked for *)
Definition ThresholdLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  SearchLength (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)).

(** the two samples have the same first n points *)
Definition Agree (z z' : Int → Point) (n : Int) : Prop := ∀[j < n] z j ≡ z' j.

(** point j of the sample z, once x has taken the place of point k *)
Definition Replaced (z : Int → Point) (k : Int) (x : Point) (j : Int) : Point :=
  ite (j = k) x (z j).

(** the mean of F, if the last m of the first n points of z are drawn from P, one after another *)
Definition LastDraws (n m : Int) (F : (Int → Point) → R) : (Int → Point) → R :=
  iterate
    (λ (i : Int) (G : (Int → Point) → R) (z : Int → Point),
       𝔼[x : Point | G (Replaced z (n - 1 - i) x)])
    F m.

(** the mean of F, if the first n points of z are drawn from P, one after another *)
Definition Draws (n : Int) (F : (Int → Point) → R) (z : Int → Point) : R := LastDraws n n F z.

(** the draws are independent and follow P: any event A about the coins and the first n points
    has the chance that it gets if those points are drawn from P, one after another *)
Definition IndependentDraws : Prop :=
  ∀ (A : R → (Int → Point) → Prop) (n : Int),
    n ≥ 0 ∧ (∀ (c : R) (z z' : Int → Point), Agree z z' n → (A c z ↔ A c z')) →
    ℙ[ω : Outcome | A (coins ω) (draw ω)] =
    𝔼[ω : Outcome | Draws n (λ z : Int → Point, 𝟙[A (coins ω) z]) (draw ω)].

(** h is 1 just where the position is at least w(h) *)
Definition Thresholds (h : Hyp) : Prop := ∀ x : Point, label h x ↔ position x ≥ w h.

(** the key of a random point has a quantile at each level between 0 and 1 *)
Definition Quantiles (key : Point → R) : Prop :=
  ∀ p : R, p > 0 ∧ p < 1 → ∃ t : R, ℙ[x : Point | key x < t] ≤ p ∧ p ≤ ℙ[x : Point | key x ≤ t].

(** the candidate just before the place where the search ends, or n if there is none *)
Definition LastNo (C : Int → Prop) (f : Int → R) (n : Int) (A : Int → Prop) : Int :=
  Nth C f n (End (λ q : Int, A (Nth C f n q)) #{j < n | C j} (SearchLength C f n A) False - 1).

(** the candidate in the place where the search ends, or n if there is none *)
Definition FirstYes (C : Int → Prop) (f : Int → R) (n : Int) (A : Int → Prop) : Int :=
  Nth C f n (End (λ q : Int, A (Nth C f n q)) #{j < n | C j} (SearchLength C f n A) False).

(** the output labels x with 1: its threshold is halfway from the last 0 to the first 1, and it
    is constant if one of them is missing *)
Definition ThresholdOutput (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  LastNo (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)) ≥ m ∨
  FirstYes (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)) < m ∧
  2 * position x ≥
  position
    (z (LastNo (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)))) +
  position
    (z (FirstYes (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)))).

(** the mass on which the output differs from the target *)
Definition ThresholdError (z : Int → Point) (m : Int) (h : Hyp) : R :=
  ℙ[x : Point | ¬ (ThresholdOutput z m h x ↔ label h x)].

(** the chance that the error is over r *)
Definition ChanceThresholdErrorOver (h : Hyp) (r : R) : R :=
  ℙ[ω : Outcome | ThresholdError (draw ω) ⌈ln (2 / δ) / ε⌉ h > r].

(** h and g give x different labels *)
Definition Differ (h g : Hyp) (x : Point) : Prop := ¬ (label h x ↔ label g x).

(** with target h a learner asks L(h) labels, at indices Q(h, t) among the first m points of z,
    and outputs O(h). It knows nothing else of h: a target g with the same answers so far gets
    the same next query, or the same stop and output *)
Definition LearnsByQueries (z : Int → Point) (m : Int) (L : Hyp → Int) (Q : Hyp → Int → Int)
    (O : Hyp → Point → Prop) : Prop :=
  ∀ (h g : Hyp) (t : Int),
    t ≥ 0 ∧ t < L h + 1 ∧ (∀[s < t] ¬ Differ h g (z (Q h s))) →
    (t < L h → t < L g ∧ Q h t = Q g t ∧ Q h t ≥ 0 ∧ Q h t < m) ∧
    (t ≥ L h → L g = t ∧ (∀ x : Point, O h x ↔ O g x)).

(** the index that query t of the search asks about *)
Definition SearchQuery (C : Int → Prop) (f : Int → R) (n : Int) (A : Int → Prop) (t : Int) : Int :=
  Nth C f n
    (Middle (End (λ q : Int, A (Nth C f n q)) #{j < n | C j} t False)
       (End (λ q : Int, A (Nth C f n q)) #{j < n | C j} t True)).

(** the index of the point that query t asks *)
Definition ThresholdQuery (z : Int → Point) (m : Int) (h : Hyp) (t : Int) : Int :=
  SearchQuery (λ j : Int, New z j) (λ j : Int, position (z j)) m (λ j : Int, label h (z j)) t.

(** Section 2.1. Binary search learns a threshold to error ε with probability 1−δ, from m =
    ⌈ln(2/δ)/ε⌉ draws and at most ⌈lg(m+1)⌉ labels. *)
Definition binary_search : Prop :=
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 →
   ThresholdLabels z ⌈ln (2 / δ) / ε⌉ h ≤ ⌈lg (⌈ln (2 / δ) / ε⌉ + 1)⌉) ∧
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws ∧ Thresholds h ∧ Quantiles position →
   ChanceThresholdErrorOver h ε ≤ δ) ∧
  (m ≥ 0 → LearnsByQueries z m (ThresholdLabels z m) (ThresholdQuery z m) (ThresholdOutput z m)).

(** * circle-lower *)

Variable N : Int.                 (* the number of slices *)
Variable S : Hyp → Prop.          (* a set of hypotheses *)
Variable h0 : Hyp.                (* the hypothesis that labels every point 1 *)
Variable leaf : Int → Hyp.        (* leaf(i) is the paper's hᵢ, which differs from h₀ on slice i *)
Variable query : Outcome → Hyp → Int → Point.
  (* query(ω, h, t) is the t-th point that the learner asks if the target is h *)
Variable output : Outcome → Hyp → Hyp.
  (* output(ω, h) is what the learner returns if the target is h *)
Variable k : Int.                 (* the number of labels that the learner may ask for *)

(** the chance that h and g differ on a random point *)
Definition d (h g : Hyp) : R := ℙ[x : Point | Differ h g x].

(** h and g give the same answers to the first t queries of the run on h *)
Definition SameAnswers (ω : Outcome) (h g : Hyp) (t : Int) : Prop :=
  ∀[s < t] ¬ Differ h g (query ω h s).

(** the learner knows nothing of a target in S but the answers to its k queries *)
Definition UsesOnlyLabels (S : Hyp → Prop) (k : Int) : Prop :=
  k ≥ 0 ∧
  (∀ (ω : Outcome) (h g : Hyp),
     S h ∧ S g →
     (∀[t < k] SameAnswers ω h g t → query ω h t ≡ query ω g t) ∧
     (SameAnswers ω h g k → output ω h ≡ output ω g)).

(** the distance of the output from the target h *)
Definition Error (ω : Outcome) (h : Hyp) : R := d (output ω h) h.

(** Section 2.1. Among the N = ⌊1/ε⌋ separators that cut disjoint slices of mass ε off the
    circle, k labels reach error under ε on the worst target with chance at most (k+1)/N. *)
Definition circle_lower : Prop :=
  ε > 0 ∧ N = ⌊1 / ε⌋ ∧ N ≥ 1 ∧ S h0 ∧ (∀[i < N] S (leaf i) ∧ d h0 (leaf i) = ε) ∧
  (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
  UsesOnlyLabels S k →
  ∃[i < N] N * ℙ[ω : Outcome | Error ω (leaf i) < ε] ≤ k + 1.

(** * circle-upper *)

Variable start : Hyp → R.         (* start(h) is the angle at which the arc h starts *)
Variable length : Hyp → R.        (* length(h) is the length of the arc h, in turns *)

(** the index of the first point with the label b, or m if there is none *)
Definition FirstWith (z : Int → Point) (m : Int) (h : Hyp) (b : Prop) : Int :=
  First (λ j : Int, label h (z j) ↔ b) m.

(** the angle a, less whole turns *)
Definition Turn (a : R) : R := a - ⌊a⌋.

(** the angle from the point y up to x *)
Definition Ahead (y x : Point) : R := Turn (position x - position y).

(** the number of labels of a search for the first label b, on the way from point a up to point e *)
Definition WayLabels (z : Int → Point) (m : Int) (h : Hyp) (a e : Int) (b : Prop) : Int :=
  SearchLength (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
    (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b).

(** the number of labels of the two binary searches *)
Definition SearchLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  If m > FirstWith z m h True ∧ m > FirstWith z m h False
  then WayLabels z m h (FirstWith z m h False) (FirstWith z m h True) True +
       WayLabels z m h (FirstWith z m h True) (FirstWith z m h False) False
  else 0.

(** h is 1 just on the arc of this start and length *)
Definition Arcs (h : Hyp) : Prop := ∀ x : Point, label h x ↔ Turn (position x - start h) < length h.

(** the angle from point a up to the middle of the two points between which that search ends *)
Definition Mark (z : Int → Point) (m : Int) (h : Hyp) (a e : Int) (b : Prop) : R :=
  ((If LastNo (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
         (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b) <
       m
    then Ahead (z a)
           (z
              (LastNo (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
                 (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b)))
    else 0) +
   (If FirstYes (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
         (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b) <
       m
    then Ahead (z a)
           (z
              (FirstYes (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
                 (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b)))
    else Ahead (z a) (z e))) /
  2.

(** the output labels x with 1: it is the arc between the two marks, or a constant if only one
    label has shown *)
Definition ArcOutput (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  ite (m > FirstWith z m h True ∧ m > FirstWith z m h False)
    (ite
       (Ahead (z (FirstWith z m h False)) x <
        Ahead (z (FirstWith z m h False)) (z (FirstWith z m h True)))
       (Ahead (z (FirstWith z m h False)) x ≥
        Mark z m h (FirstWith z m h False) (FirstWith z m h True) True)
       (Ahead (z (FirstWith z m h True)) x <
        Mark z m h (FirstWith z m h True) (FirstWith z m h False) False))
    (m > FirstWith z m h True).

(** the mass on which the output differs from the target *)
Definition ArcError (z : Int → Point) (m : Int) (h : Hyp) : R :=
  ℙ[x : Point | ¬ (ArcOutput z m h x ↔ label h x)].

(** the chance that the error is over r *)
Definition ChanceArcErrorOver (h : Hyp) (r : R) : R :=
  ℙ[ω : Outcome | ArcError (draw ω) ⌈2 / ε * ln (4 / δ)⌉ h > r].

(** the chance that h labels a random point 1 *)
Definition Mass (h : Hyp) : R := ℙ[x : Point | label h x].

(** the number of labels asked until both have shown, or the points have run out *)
Definition FirstLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  If m > FirstWith z m h True ∧ m > FirstWith z m h False
  then (If FirstWith z m h True < FirstWith z m h False then FirstWith z m h False
        else FirstWith z m h True) +
       1
  else m.

(** the chance that FirstLabels is over r *)
Definition ChanceFirstLabelsOver (h : Hyp) (r : R) : R :=
  ℙ[ω : Outcome | FirstLabels (draw ω) ⌈2 / ε * ln (4 / δ)⌉ h > r].

(** the number of labels asked for *)
Definition ArcLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  FirstLabels z m h + SearchLabels z m h.

(** the index that query t of that search asks about *)
Definition WayQuery (z : Int → Point) (m : Int) (h : Hyp) (a e : Int) (b : Prop) (t : Int) : Int :=
  SearchQuery (λ j : Int, Ahead (z a) (z j) > 0 ∧ Ahead (z a) (z j) < Ahead (z a) (z e))
    (λ j : Int, Ahead (z a) (z j)) m (λ j : Int, label h (z j) ↔ b) t.

(** the index of the point that query t asks *)
Definition ArcQuery (z : Int → Point) (m : Int) (h : Hyp) (t : Int) : Int :=
  If t - FirstLabels z m h < 0 then t
  else If t - FirstLabels z m h -
          WayLabels z m h (FirstWith z m h False) (FirstWith z m h True) True <
          0
       then WayQuery z m h (FirstWith z m h False) (FirstWith z m h True) True
              (t - FirstLabels z m h)
       else WayQuery z m h (FirstWith z m h True) (FirstWith z m h False) False
              (t - FirstLabels z m h -
               WayLabels z m h (FirstWith z m h False) (FirstWith z m h True) True).

(** Section 2.1. On the circle, m = ⌈(2/ε)ln(4/δ)⌉ draws give error ε with probability 1−δ.
    Finding both labels, or using up the draws, takes at most min(m, ⌈3/i(h)⌉) queries 9 times in
    10, where i(h) is the mass of the target's smaller class. The rest takes at most 2⌈lg m⌉. *)
Definition circle_upper : Prop :=
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 →
   SearchLabels z ⌈2 / ε * ln (4 / δ)⌉ h ≤ 2 * ⌈lg ⌈2 / ε * ln (4 / δ)⌉⌉) ∧
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws ∧ Arcs h ∧
   Quantiles (λ x : Point, Turn (position x - start h)) →
   ChanceArcErrorOver h ε ≤ δ) ∧
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws ∧ min (Mass h) (1 - Mass h) > 0 →
   ChanceFirstLabelsOver h (min ⌈2 / ε * ln (4 / δ)⌉ ⌈3 / min (Mass h) (1 - Mass h)⌉) ≤ 1/10) ∧
  (m ≥ 0 → LearnsByQueries z m (ArcLabels z m) (ArcQuery z m) (ArcOutput z m)).

(** * lifted-upper *)

Variable J : Int.                 (* the number of cells of each circle *)
Variable upper : Point → Prop.
  (* upper(x) says that x lies on the upper circle, and not on the trace *)
Variable τ : R.                   (* the mass of the trace, the lower circle *)
Variable c : R.                   (* the length of its cap *)
Variable φ : R.                   (* the direction of the target, if it is tilted *)

(** there is a point on each circle *)
Definition BothDrawn (z : Int → Point) (m : Int) : Prop :=
  (∃[j < m] upper (z j)) ∧ (∃[j < m] ¬ upper (z j)).

(** the cell that holds the angle a *)
Definition CellAt (a : R) : Int := ⌊J * a⌋.

(** x is in cell c, from 0 to J − 1, of the upper circle (if u) or of the trace *)
Definition InCell (x : Point) (u : Prop) (c : Int) : Prop :=
  (upper x ↔ u) ∧ CellAt (Turn (position x)) = c.

(** one of the first m points of z is in that cell *)
Definition CellHit (z : Int → Point) (m : Int) (u : Prop) (c : Int) : Prop :=
  ∃[j < m] InCell (z j) u c.

(** the length of a cell, in turns *)
Definition CellWidth : R := 1 / J.

(** the angle at which cell c starts *)
Definition CellEdge (c : Int) : R := c * CellWidth.

(** the cell number c, less whole turns *)
Definition Wrapped (c : Int) : Int := c - J * ⌊CellEdge c⌋.

(** the first cell that is hit, going up from cell c, less whole turns *)
Definition NextHit (z : Int → Point) (m : Int) (u : Prop) (c : Int) : Int :=
  iterate (λ i s : Int, (If CellHit z m u (Wrapped s) then Wrapped s else s + 1)%Int) c J.

(** the index of the point kept for cell c: the first in that cell, or in the next that is hit *)
Definition KeptPoint (z : Int → Point) (m : Int) (u : Prop) (c : Int) : Int :=
  First (λ j : Int, InCell (z j) u (NextHit z m u c)) (m - 1).

(** the number of labels of a search for the first label b, among the n cells after cell c *)
Definition CellSearchLabels (z : Int → Point) (m : Int) (h : Hyp) (u : Prop) (c n : Int) (b : Prop)
    : Int :=
  Halvings (λ q : Int, label h (z (KeptPoint z m u (c + 1 + q))) ↔ b) n.

(** the index of the first point of the trace *)
Definition FirstOnTrace (z : Int → Point) (m : Int) : Int :=
  First (λ j : Int, ¬ upper (z j)) (m - 1).

(** the label of the first point of the trace *)
Definition FirstAnswer (z : Int → Point) (m : Int) (h : Hyp) : Prop :=
  label h (z (FirstOnTrace z m)).

(** the labels of the trace's search *)
Definition TraceLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  CellSearchLabels z m h False (CellAt (position (z (FirstOnTrace z m))))
    (CellAt (position (z (FirstOnTrace z m)) + 1/2) - CellAt (position (z (FirstOnTrace z m))) - 1)
    (¬ FirstAnswer z m h).

(** the cell where that search ends *)
Definition Change (z : Int → Point) (m : Int) (h : Hyp) (u : Prop) (c n : Int) (b : Prop) : Int :=
  c + 1 + End (λ q : Int, label h (z (KeptPoint z m u (c + 1 + q))) ↔ b) n n False.

(** the cell where the label changes on the trace, going up from its first point *)
Definition Crossing (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  Change z m h False (CellAt (position (z (FirstOnTrace z m))))
    (CellAt (position (z (FirstOnTrace z m)) + 1/2) - CellAt (position (z (FirstOnTrace z m))) - 1)
    (¬ FirstAnswer z m h).

(** the cell a quarter turn past the crossing *)
Definition NearCell (z : Int → Point) (m : Int) (h : Hyp) : Int := Crossing z m h + CellAt (1/4).

(** the cell three quarter turns past the crossing *)
Definition FarCell (z : Int → Point) (m : Int) (h : Hyp) : Int := Crossing z m h + CellAt (3/4).

(** the target is not vertical, and the upper circle has shown both labels, as the trace has them *)
Definition Searches (z : Int → Point) (m : Int) (h : Hyp) : Prop :=
  ¬ label h
      (z
         (KeptPoint z m False
            (Crossing z m h + (If FirstAnswer z m h then CellAt (1/4) else CellAt (3/4))))) ∧
  ¬ (label h (z (KeptPoint z m True (NearCell z m h))) ↔ FirstAnswer z m h) ∧
  (label h (z (KeptPoint z m True (FarCell z m h))) ↔ FirstAnswer z m h).

(** the labels of the search from near to far *)
Definition OutLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  CellSearchLabels z m h True (NearCell z m h) (CellAt (3/4) - CellAt (1/4) - 1)
    (FirstAnswer z m h).

(** the labels of the search from far to near *)
Definition BackLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  CellSearchLabels z m h True (FarCell z m h) (J + CellAt (1/4) - CellAt (3/4) - 1)
    (¬ FirstAnswer z m h).

(** the number of labels asked for *)
Definition PlaneLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  If BothDrawn z m
  then 4 + TraceLabels z m h + (If Searches z m h then OutLabels z m h + BackLabels z m h else 0)
  else 0.

(** the angle of x is from a up to, but not at, a + ℓ, going round *)
Definition OnArc (x : Point) (a l : R) : Prop := Turn (position x - a) < l.

(** an arc of length ℓ has mass (1−τ)ℓ on the upper circle, and τℓ on the lower *)
Definition LiftedCircle (τ : R) : Prop :=
  ∀ a l : R,
    l ≥ 0 ∧ l ≤ 1 →
    ℙ[x : Point | upper x ∧ OnArc x a l] = (1 - τ) * l ∧
    ℙ[x : Point | ¬ upper x ∧ OnArc x a l] = τ * l.

(** x is on one of two arcs around the direction φ: a cap of length c above, and a half below *)
Definition InFront (x : Point) (φ c : R) : Prop :=
  upper x ∧ OnArc x (φ - c / 2) c ∨ ¬ upper x ∧ OnArc x (φ - 1/4) (1/2).

(** h is 1 just on the cap of length c and on the half below it, around the direction φ *)
Definition Tilted (h : Hyp) (φ c : R) : Prop := ∀ x : Point, label h x ↔ InFront x φ c.

(** the normal of h is vertical, so h is 1 on the whole trace, and constant above it *)
Definition Vertical (h : Hyp) : Prop :=
  (∀ x : Point, label h x) ∨ (∀ x : Point, label h x ↔ ¬ upper x).

(** each of the J cells of both circles is hit *)
Definition AllCellsHit (z : Int → Point) (m : Int) : Prop :=
  (∀[c < J] CellHit z m False c) ∧ (∀[c < J] CellHit z m True c).

(** the angle found from near to far *)
Definition OutEnd (z : Int → Point) (m : Int) (h : Hyp) : R :=
  CellEdge
    (Change z m h True (NearCell z m h) (CellAt (3/4) - CellAt (1/4) - 1) (FirstAnswer z m h)).

(** the angle found from far to near *)
Definition BackEnd (z : Int → Point) (m : Int) (h : Hyp) : R :=
  CellEdge
    (Change z m h True (FarCell z m h) (J + CellAt (1/4) - CellAt (3/4) - 1) (¬ FirstAnswer z m h)).

(** the output labels x with 1. It is a plane, with its cap between the ends of the last two
    searches, or constant on the upper circle if there were none *)
Definition PlaneOutput (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  ite (BothDrawn z m)
    (ite
       (label h
          (z
             (KeptPoint z m False
                (Crossing z m h + (If FirstAnswer z m h then CellAt (1/4) else CellAt (3/4))))))
       (¬ upper x ∨ label h (z (KeptPoint z m True (NearCell z m h))))
       (¬ (ite (Searches z m h)
             (InFront x ((OutEnd z m h + BackEnd z m h - 1) / 2) (OutEnd z m h - BackEnd z m h + 1))
             (InFront x (CellEdge (Crossing z m h) + 1/4)
                𝟙[¬ (label h (z (KeptPoint z m True (NearCell z m h))) ↔ FirstAnswer z m h)]) ↔
           FirstAnswer z m h)))
    (¬ upper x).

(** the mass on which the output differs from the target *)
Definition PlaneError (z : Int → Point) (m : Int) (h : Hyp) : R :=
  ℙ[x : Point | ¬ (PlaneOutput z m h x ↔ label h x)].

(** the chance that the error is over r *)
Definition ChancePlaneErrorOver (h : Hyp) (r : R) : R :=
  ℙ[ω : Outcome | PlaneError (draw ω) ⌈J / τ * ln (2 * J / δ)⌉ h > r].

(** the index that query t of that search asks about *)
Definition CellSearchQuery (z : Int → Point) (m : Int) (h : Hyp) (u : Prop) (c n : Int) (b : Prop)
    (t : Int) : Int :=
  KeptPoint z m u
    (c + 1 +
     Middle (End (λ q : Int, label h (z (KeptPoint z m u (c + 1 + q))) ↔ b) n t False)
       (End (λ q : Int, label h (z (KeptPoint z m u (c + 1 + q))) ↔ b) n t True)).

(** the index of the point that query t asks *)
Definition PlaneQuery (z : Int → Point) (m : Int) (h : Hyp) (t : Int) : Int :=
  If t - 1 - TraceLabels z m h < 0
  then (If t < 1 then FirstOnTrace z m
        else CellSearchQuery z m h False (CellAt (position (z (FirstOnTrace z m))))
               (CellAt (position (z (FirstOnTrace z m)) + 1/2) -
                CellAt (position (z (FirstOnTrace z m))) -
                1)
               (¬ FirstAnswer z m h) (t - 1))
  else If t - 1 - TraceLabels z m h - 3 < 0
       then (If t - 1 - TraceLabels z m h < 1
             then KeptPoint z m False
                    (Crossing z m h + (If FirstAnswer z m h then CellAt (1/4) else CellAt (3/4)))
             else If t - 1 - TraceLabels z m h < 2 then KeptPoint z m True (NearCell z m h)
                  else KeptPoint z m True (FarCell z m h))
       else If t - 1 - TraceLabels z m h - 3 - OutLabels z m h < 0
            then CellSearchQuery z m h True (NearCell z m h) (CellAt (3/4) - CellAt (1/4) - 1)
                   (FirstAnswer z m h) (t - 1 - TraceLabels z m h - 3)
            else CellSearchQuery z m h True (FarCell z m h) (J + CellAt (1/4) - CellAt (3/4) - 1)
                   (¬ FirstAnswer z m h) (t - 1 - TraceLabels z m h - 3 - OutLabels z m h).

(** Section 2.1. On the lifted circle with a trace τ, and with J = ⌈4/ε⌉, ⌈(J/τ)ln(2J/δ)⌉ draws
    and at most 4 + 3⌈lg J⌉ labels give error ε with probability 1−δ, on every target. *)
Definition lifted_upper : Prop :=
  (ε > 0 ∧ ε < 1/2 ∧ J = ⌈4 / ε⌉ → PlaneLabels z m h ≤ 4 + 3 * ⌈lg J⌉) ∧
  (ε > 0 ∧ ε < 1/2 ∧ J = ⌈4 / ε⌉ ∧ τ > 0 ∧ τ ≤ 1/2 ∧ LiftedCircle τ ∧ c ≥ 0 ∧ c ≤ 1 ∧
   (Tilted h φ c ∨ Vertical h) ∧ AllCellsHit z m →
   PlaneError z m h ≤ ε) ∧
  (ε > 0 ∧ ε < 1/2 ∧ J = ⌈4 / ε⌉ ∧ τ > 0 ∧ τ ≤ 1/2 ∧ LiftedCircle τ ∧ c ≥ 0 ∧ c ≤ 1 ∧
   (Tilted h φ c ∨ Vertical h) ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws →
   ChancePlaneErrorOver h ε ≤ δ) ∧
  (m ≥ 1 ∧ J ≥ 2 → LearnsByQueries z m (PlaneLabels z m) (PlaneQuery z m) (PlaneOutput z m)).

(** * lifted-draws *)

Variable n : Int.                 (* the number of draws *)

(** each query is one of the first m points drawn *)
Definition QueriesOnlyDraws (S : Hyp → Prop) (k m : Int) : Prop :=
  m ≥ 0 ∧ (∀ (ω : Outcome) (h : Hyp), S h → ∀[t < k] ∃[j < m] query ω h t ≡ draw ω j).

(** the chance that the output is within r of the target h *)
Definition Success (h : Hyp) (r : R) : R := ℙ[ω : Outcome | Error ω h ≤ r].

(** Section 2.1. On the lifted circle with trace mass τ and N = ⌈(1−τ)/ε⌉−1 disjoint caps, n
    draws and k labels at confidence 1−δ obey (1+2nτ)(k+1) ≥ (1−δ)N. Here N is the number of
    caps; leaf(i) is the target with cap i; k is the number of labels. *)
Definition lifted_draws : Prop :=
  ε > 0 ∧ τ ≥ 0 ∧ τ < 1 ∧ N = ⌈(1 - τ) / ε⌉ - 1 ∧ LiftedCircle τ ∧
  (∀[i < N] S (leaf i) ∧ Tilted (leaf i) (i / N) (1 / N)) ∧ IndependentDraws ∧ UsesOnlyLabels S k ∧
  QueriesOnlyDraws S k n ∧ (∀[i < N] Success (leaf i) ε ≥ 1 - δ) →
  (1 + 2 * n * τ) * (k + 1) ≥ (1 - δ) * N.

(** * pseudometric *)

(** Section 2.2. d is symmetric, is zero on the diagonal, and obeys the triangle inequality. *)
Definition pseudometric : Prop := ∀ h g f : Hyp, d h g = d g h ∧ d h h = 0 ∧ d h f ≤ d h g + d g f.

(** * diameter *)

Variable H : Hyp → Prop.          (* the hypothesis class *)
Variable target : Hyp.            (* the target h*, which gives the true labels *)
Variable asked : Int → Point.     (* asked(j) is the j-th point whose label is asked *)
Variable output' : Hyp.           (* the hypothesis that a learner returns *)

(** any two members of S are within ε *)
Definition DiameterAtMost (S : Hyp → Prop) (ε : R) : Prop := ∀ h g : Hyp, S h ∧ S g → d h g ≤ ε.

(** g is a member of H that agrees with the target on the m points asked *)
Definition VersionSpace (H : Hyp → Prop) (target : Hyp) (m : Int) (asked : Int → Point) (g : Hyp)
    : Prop :=
  H g ∧ (∀[j < m] ¬ Differ g target (asked j)).

(** Section 2.2. A version space of diameter at most ε gives error at most ε. One of diameter
    over ε leaves any output more than ε/2 from some target. Here m is the number of labels
    asked. *)
Definition diameter : Prop :=
  (H target ∧ DiameterAtMost (VersionSpace H target m asked) ε ∧
   VersionSpace H target m asked output' →
   d output' target ≤ ε) ∧
  (¬ DiameterAtMost (VersionSpace H target m asked) ε →
   ∃ g : Hyp, VersionSpace H target m asked g ∧ d output' g > ε / 2).

(** * footnote-2-repaired *)

Variable ρ : R.                   (* the share of the long edges that a point must remove *)
Variable g : Hyp.                 (* a hypothesis *)

(** both ends of each of the n edges are in S *)
Definition EdgesIn (n : Int) (u v : Int → Hyp) (S : Hyp → Prop) : Prop :=
  n ≥ 0 ∧ (∀[i < n] S (u i) ∧ S (v i)).

(** no pair of different hypotheses is listed twice, in either order *)
Definition DistinctPairs (n : Int) (u v : Int → Hyp) : Prop :=
  ∀[i < n] ∀[j < i] u i ≡ u j ∧ v i ≡ v j ∨ u i ≡ v j ∧ v i ≡ u j → u i ≡ v i.

(** the number of long edges both of whose ends give x the answer b *)
Definition Survivors (n : Int) (u v : Int → Hyp) (ε : R) (x : Point) (b : Prop) : Int :=
  #{i < n | d (u i) (v i) > ε ∧ (label (u i) x ↔ b) ∧ (label (v i) x ↔ b)}.

(** the number of edges longer than ε, which is |Q_ε| *)
Definition Long (n : Int) (u v : Int → Hyp) (ε : R) : Int := #{i < n | d (u i) (v i) > ε}.

(** x ρ-splits Q_ε: either answer leaves at most a share 1−ρ of the long edges *)
Definition Splits (n : Int) (u v : Int → Hyp) (ε : R) (x : Point) (ρ : R) : Prop :=
  Survivors n u v ε x True ≤ (1 - ρ) * Long n u v ε ∧
  Survivors n u v ε x False ≤ (1 - ρ) * Long n u v ε.

(** the chance that a random point ρ-splits Q_ε *)
Definition SplittingMass (n : Int) (u v : Int → Hyp) (ε ρ : R) : R :=
  ℙ[x : Point | Splits n u v ε x ρ].

(** S is (ρ, ε, τ)-splittable in the paper's narrowest sense, in which no edge repeats *)
Definition SetSplittable (S : Hyp → Prop) (ρ ε τ : R) : Prop :=
  ∀ (n : Int) (u v : Int → Hyp),
    EdgesIn n u v S ∧ DistinctPairs n u v → SplittingMass n u v ε ρ ≥ τ.

(** Not stated in the paper. An edge of length l > ε in a (ρ, ε, τ)-splittable set, with ρ > 0,
    forces τ ≤ l. Here τ is the mass of the points that must split the long edges. *)
Definition footnote_2_repaired : Prop :=
  ρ > 0 ∧ ε < d h g ∧ S h ∧ S g ∧ SetSplittable S ρ ε τ → τ ≤ d h g.

(** * lemma-1 *)

Variable α : R.                   (* a real number *)

(** S is (ρ, ε, τ)-splittable: every finite list of edges in S has splitting mass at least τ *)
Definition Splittable (S : Hyp → Prop) (ρ ε τ : R) : Prop :=
  ∀ (n : Int) (u v : Int → Hyp), EdgesIn n u v S → SplittingMass n u v ε ρ ≥ τ.

(** Section 2.2. Every set of hypotheses is ((1−α)ε, ε, αε)-splittable. *)
Definition lemma_1 : Prop := α > 0 ∧ α < 1 ∧ ε > 0 ∧ ε < 1 → Splittable S ((1 - α) * ε) ε (α * ε).

(** * lemma-1-sharp *)

(** Not stated in the paper. Lemma 1 holds with τ = αε/(1−(1−α)ε). Here τ is the mass of the
    points that must split the long edges. *)
Definition lemma_1_sharp : Prop :=
  α > 0 ∧ α < 1 ∧ ε > 0 ∧ ε < 1 ∧ τ * (1 - (1 - α) * ε) ≤ α * ε → Splittable S ((1 - α) * ε) ε τ.

(** * theorem-2-miss *)

(** Section 2.3. (1−τ)^(1/τ) ≥ 1/4 for 0 < τ ≤ 1/2: so 1/τ draws miss a set of mass τ that often.
    Here τ is the mass of the points that must split the long edges. *)
Definition theorem_2_miss : Prop := τ > 0 ∧ τ ≤ 1/2 → (1 - τ) ^ (1 / τ) ≥ 1/4.

(** * theorem-2-adversary *)

Variable u : Int → Hyp.           (* u(i) is one end of edge i *)
Variable v : Int → Hyp.           (* v(i) is the other end of edge i *)

(** the adversary's answer at x: the one that leaves more long edges *)
Definition Majority (n : Int) (u v : Int → Hyp) (ε : R) (x : Point) : Prop :=
  Survivors n u v ε x True ≥ Survivors n u v ε x False.

(** edge i is long, and survives the adversary's first t answers *)
Definition Alive (n : Int) (u v : Int → Hyp) (ε : R) (i t : Int) : Prop :=
  d (u i) (v i) > ε ∧
  (∀[s < t]
     (label (u i) (asked s) ↔ Majority n u v ε (asked s)) ∧
     (label (v i) (asked s) ↔ Majority n u v ε (asked s))).

(** Section 2.3. After fewer than 1/ρ queries, none of which ρ-splits a nonempty Q_ε, some
    answers leave an edge alive. Here n is the number of edges in Q; k is the number of queries. *)
Definition theorem_2_adversary : Prop :=
  n ≥ 0 ∧ Long n u v ε > 0 ∧ k ≥ 0 ∧ k * ρ < 1 ∧ (∀[s < k] ¬ Splits n u v ε (asked s) ρ) →
  ∃[i < n] Alive n u v ε i k.

(** * theorem-2-repaired *)

(** Not stated in the paper. If p is the chance that a point ρ-splits a nonempty Q_ε in S, any
    learner with m draws and k labels errs by more than ε/2 on some fixed target in S with chance
    at least (1−p)ᵐ(1−kρ)/2. So if S is not (ρ, ε, τ)-splittable, accuracy ε/2 at confidence 3/4
    needs more than 1/(4τ) draws or more than 1/(4ρ) labels. Here n is the number of edges in Q;
    m is the number of its draws; τ is the mass of the points that must split the long edges. *)
Definition theorem_2_repaired : Prop :=
  (IndependentDraws ∧ EdgesIn n u v S ∧ ρ ≥ 0 ∧ UsesOnlyLabels S k ∧ QueriesOnlyDraws S k m ∧
   Long n u v ε > 0 →
   ∃ h : Hyp,
     S h ∧
     ℙ[ω : Outcome | Error ω h > ε / 2] ≥ (1 - SplittingMass n u v ε ρ) ^ m / 2 * (1 - k * ρ)) ∧
  (ρ ≥ 0 ∧ τ ≤ 1 ∧ ¬ Splittable S ρ ε τ ∧ IndependentDraws ∧ UsesOnlyLabels S k ∧
   QueriesOnlyDraws S k m ∧ (∀ h : Hyp, S h → Success h (ε / 2) ≥ 3/4) →
   4 * τ * m > 1 ∨ 4 * ρ * k > 1) ∧
  (ρ ≥ 0 ∧ τ > 0 ∧ τ ≤ 1/2 ∧ ¬ Splittable S ρ ε τ ∧ IndependentDraws ∧ UsesOnlyLabels S k ∧
   QueriesOnlyDraws S k m ∧ ℙ[ω : Outcome | ∀ h : Hyp, S h → Error ω h ≤ ε / 2] > 3/4 →
   τ * m ≥ 1 ∨ ρ * k ≥ 1).

(** * corollary-3 *)

Variable r : R.                   (* the radius of a ball or a cover *)

(** g is in the paper's ball B(c, r): a member of H within distance r of c. Without g, that set *)
Definition Ball (H : Hyp → Prop) (c : Hyp) (r : R) (g : Hyp) : Prop := H g ∧ d c g ≤ r.

(** Section 2.3. A ball that holds a star of N long spokes with disjoint disagree sets is not (ρ,
    ε, τ)-splittable for ρ > 1/N. Here N is the number of spokes of the star; h0 is the centre of
    the star; leaf(i) is the far end of spoke i, the paper's hᵢ; τ is the mass of the points that
    must split the long edges. *)
Definition corollary_3 : Prop :=
  N ≥ 1 ∧ H h0 ∧ (∀[i < N] Ball H h0 r (leaf i) ∧ d h0 (leaf i) > ε) ∧
  (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧ ε ≥ 0 ∧
  ρ * N > 1 ∧ τ > 0 →
  ¬ SetSplittable (Ball H h0 r) ρ ε τ.

(** * corollary-3-labels-repaired *)

(** Not stated in the paper. On a star of N long spokes, k labels and unlimited draws succeed on
    the worst target with chance at most (k+1)/(N+1) at accuracy ε/2, and at most (k+1)/N at
    accuracy ε. Here N is the number of spokes of the star; h0 is the centre of the star; leaf(i)
    is the far end of spoke i, the paper's hᵢ. *)
Definition corollary_3_labels_repaired : Prop :=
  (ε ≥ 0 ∧ N ≥ 1 ∧ S h0 ∧ (∀[i < N] S (leaf i) ∧ d h0 (leaf i) > ε) ∧
   (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
   UsesOnlyLabels S k →
   ∃ h : Hyp, S h ∧ (N + 1) * Success h (ε / 2) ≤ k + 1) ∧
  (ε ≥ 0 ∧ N ≥ 1 ∧ S h0 ∧ (∀[i < N] S (leaf i) ∧ d h0 (leaf i) > ε) ∧
   (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
   UsesOnlyLabels S k →
   ∃[i < N] N * Success (leaf i) ε ≤ k + 1).

(** * cover-size *)

Variable dim : Int.               (* a bound on the VC dimension, the paper's d *)

(** members of H give the n points z(0), z(1), ... every labelling *)
Definition Shatters (H : Hyp → Prop) (z : Int → Point) (n : Int) : Prop :=
  ∀ b : Int → Prop, ∃ h : Hyp, H h ∧ (∀[i < n] label h (z i) ↔ b i).

(** H has VC dimension at most dim *)
Definition VCAtMost (H : Hyp → Prop) (dim : Int) : Prop :=
  ∀ z : Int → Point, ¬ Shatters H z (dim + 1).

(** some M or fewer members of H come within r of all of it *)
Definition HasCover (H : Hyp → Prop) (r M : R) : Prop :=
  ∃ N : Int,
    N ≥ 0 ∧ N ≤ M ∧
    (∃ c : Int → Hyp, (∀[i < N] H (c i)) ∧ (∀ h : Hyp, H h → ∃[i < N] d h (c i) ≤ r)).

(** Haussler's bound on the size of an r-cover *)
Definition Haussler (r : R) (dim : Int) : R := 2 * (2 * exp 1 / r * ln (2 * exp 1 / r)) ^ dim.

(** Section 2.4. A class of VC dimension d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ of its
    members. *)
Definition cover_size : Prop :=
  r > 0 ∧ r ≤ 1 ∧ dim ≥ 0 ∧ VCAtMost H dim → HasCover H r (Haussler r dim).

(** * theorem-4-finite *)

Variable T : Int.                 (* the number of phases *)
Variable Δ : Int → R.             (* Δ(t) is the length above which an edge counts in phase t *)
Variable E : R.                   (* the number of edges at the start, or 1 if there are none *)
Variable L : Int.                 (* the number of rounds that a phase may need *)
Variable K : Int.                 (* the number of rounds in all, which bounds the queries *)
Variable alive : Outcome → Int → Hyp → Prop.
  (* alive(ω, k, h) says that h is left before round k *)
Variable phase : Outcome → Int → Int.
  (* phase(ω, k) is the phase before round k, or T+1 once the run has stopped *)
Variable query' : Outcome → Int → Point.  (* query(ω, k) is the point that round k picks *)
Variable asks : Outcome → Int → Prop.
  (* asks(ω, k) says that round k asks for the label of its point *)
Variable ω : Outcome.             (* an outcome, which fixes the sample and the learner's coins *)

(** ε, ρ and τ are in (0, 1], and δ is in (0, 1) *)
Definition InRange : Prop := ε > 0 ∧ ε ≤ 1 ∧ ρ > 0 ∧ ρ ≤ 1 ∧ τ > 0 ∧ τ ≤ 1 ∧ δ > 0 ∧ δ < 1.

(** T, Δ, E, L, K and m have their values for a finite class *)
Definition FiniteConstants : Prop :=
  T = max 1 ⌈lg (1 / ε)⌉ ∧ (∀ t : Int, t ≥ 1 ∧ t ≤ T → Δ t = (1/2) ^ t) ∧ E = max 1 n ∧
  L = ⌊ln E / ρ⌋ + 1 ∧ K = T * L ∧ m = ⌈ln (K / δ) / τ⌉.

(** the edges lie in S, and join every two of its members once *)
Definition AllPairs : Prop :=
  EdgesIn n u v S ∧
  (∀ h g : Hyp, S h ∧ S g ∧ ¬ (h ≡ g) → ∃[i < n] u i ≡ h ∧ v i ≡ g ∨ u i ≡ g ∧ v i ≡ h) ∧
  DistinctPairs n u v.

(** before round k, both ends of edge i are alive and over Δ(t) apart *)
Definition InQ (ω : Outcome) (k t i : Int) : Prop :=
  alive ω k (u i) ∧ alive ω k (v i) ∧ d (u i) (v i) > Δ t.

(** the number of edges longer than Δ(t) that are left before round k *)
Definition Edges (ω : Outcome) (k t : Int) : Int := #{i < n | InQ ω k t i}.

(** the run has not stopped before round k *)
Definition Running (ω : Outcome) (k : Int) : Prop := phase ω k ≤ T.

(** before round k, the phase is the first from s on that has an edge left *)
Definition Advances (ω : Outcome) (k s : Int) : Prop :=
  s ≤ phase ω k ∧ phase ω k ≤ T + 1 ∧ (∀[t < phase ω k] t ≥ s → Edges ω k t = 0) ∧
  (Running ω k → Edges ω k (phase ω k) > 0).

(** every run starts from all of S, in the first phase that has an edge *)
Definition Starts : Prop := ∀ ω : Outcome, (∀ h : Hyp, alive ω 0 h ↔ S h) ∧ Advances ω 0 1.

(** the j-th point drawn in round k *)
Definition Drawn (ω : Outcome) (k j : Int) : Point := draw ω (k * m + j).

(** the number of edges that the worse answer at x leaves in round k *)
Definition MostLeft (ω : Outcome) (k : Int) (x : Point) : R :=
  max #{i < n | InQ ω k (phase ω k) i ∧ (label (u i) x ↔ True) ∧ (label (v i) x ↔ True)}
    #{i < n | InQ ω k (phase ω k) i ∧ (label (u i) x ↔ False) ∧ (label (v i) x ↔ False)}.

(** round k queries a drawn point whose worse answer leaves fewest edges *)
Definition Chooses (ω : Outcome) (k : Int) : Prop :=
  (Running ω k →
   (∃[j < m] query' ω k ≡ Drawn ω k j) ∧
   (∀[j < m] MostLeft ω k (query' ω k) ≤ MostLeft ω k (Drawn ω k j)) ∧
   (MostLeft ω k (query' ω k) < Edges ω k (phase ω k) → asks ω k)) ∧
  (asks ω k → Running ω k).

(** round k removes just the hypotheses that its answer contradicts *)
Definition Keeps (ω : Outcome) (k : Int) : Prop :=
  ∀ h : Hyp, alive ω (k + 1) h ↔ alive ω k h ∧ ¬ (asks ω k ∧ Differ target h (query' ω k)).

(** each round chooses a query, keeps what agrees, and moves on *)
Definition Rounds : Prop :=
  ∀ (ω : Outcome) (k : Int), k ≥ 0 → Chooses ω k ∧ Keeps ω k ∧ Advances ω (k + 1) (phase ω k).

(** the two outcomes have the same coins, and the same first n draws *)
Definition SamePast (ω ω' : Outcome) (n : Int) : Prop :=
  coins ω = coins ω' ∧ (∀[j < n] draw ω j ≡ draw ω' j).

(** a round's query does not depend on later draws *)
Definition NoForesight : Prop :=
  ∀ (ω ω' : Outcome) (k : Int),
    k ≥ 0 ∧ SamePast ω ω' ((k + 1) * m) → query' ω k ≡ query' ω' k ∧ (asks ω k ↔ asks ω' k).

(** the runs follow Figure 3 *)
Definition Figure3 : Prop := AllPairs ∧ Starts ∧ Rounds ∧ NoForesight.

(** some hypothesis is alive before round k, and all that are alive are within ε of the target *)
Definition Accurate (ω : Outcome) (k : Int) (ε : R) : Prop :=
  (∃ h : Hyp, alive ω k h) ∧ (∀ h : Hyp, alive ω k h → d target h ≤ ε).

(** the run has stopped within K rounds, and is accurate *)
Definition Succeeds (ω : Outcome) (ε : R) : Prop := ¬ Running ω K ∧ Accurate ω K ε.

(** the chance that the run succeeds *)
Definition SuccessChance (ε : R) : R := ℙ[ω : Outcome | Succeeds ω ε].

(** Not stated in the paper. On a finite class S that holds the target h*, Figure 3 has error at
    most ε when it ends. If each phase's ball B(h*, 4Δ) is (ρ, Δ, τ)-splittable, then with
    probability at least 1−δ it ends within K = O(ln|S|·lg(1/ε)/ρ) queries, with m = ⌈ln(K/δ)/τ⌉
    draws for each. Here τ is the mass of the points that must split the long edges; n is the
    number of edges in Q; m is the number of points drawn in a round; S is the hypotheses that
    the run starts from; k is a number of rounds. *)
Definition theorem_4_finite : Prop :=
  (InRange ∧ FiniteConstants ∧ Figure3 ∧ S target ∧ k ≥ 0 ∧ ¬ Running ω k → Accurate ω k ε) ∧
  (InRange ∧ FiniteConstants ∧ Figure3 ∧ S target ∧ IndependentDraws ∧
   (∀ t : Int, t ≥ 1 ∧ t ≤ T → SetSplittable (Ball S target (4 * Δ t)) ρ (Δ t) τ) →
   SuccessChance ε ≥ 1 - δ).

(** * theorem-4 *)

Variable ε0 : R.                  (* the radius of the cover *)
Variable A : R.
  (* short for 8·T·dim/(ρτδ), which sets how fine the cover must be *)

(** T, Δ, E, L, K and m have their values for an ε₀-cover, and ε₀ ≤ ε/2 *)
Definition CoverConstants : Prop :=
  T = ⌈lg (2 / ε)⌉ ∧ (∀ t : Int, t ≥ 1 ∧ t ≤ T → Δ t = max ((1/2) ^ t) (ε / 2)) ∧ E = max 1 n ∧
  L = ⌊ln E / ρ⌋ + 1 ∧ K = T * L ∧ m = ⌈ln (2 * K / δ) / τ⌉ ∧ ε0 ≥ 0 ∧ ε0 ≤ ε / 2.

(** S is a part of H that comes within r of all of it *)
Definition Covers (S H : Hyp → Prop) (r : R) : Prop :=
  (∀ h : Hyp, S h → H h) ∧ (∀ h : Hyp, H h → ∃ g : Hyp, S g ∧ d h g ≤ r).

(** B(h*, 4r) is (ρ, r, τ)-splittable for every r ≥ ε/2 *)
Definition BallsSplit : Prop := ∀ r : R, r ≥ ε / 2 → SetSplittable (Ball H target (4 * r)) ρ r τ.

(** Section 2.4. If B(h*, 4Δ) is (ρ, Δ, τ)-splittable for all Δ ≥ ε/2, then with probability at
    least 1−δ Figure 3, on a fine enough ε₀-cover, reaches error ε within K = Õ(d/ρ) queries and
    mK = Õ(d/(ρτ)) draws. Here τ is the mass of the points that must split the long edges; n is
    the number of edges in Q; m is the number of points drawn in a round; S is the hypotheses
    that the run starts from; k is a number of rounds; g is a member of the cover that is near
    the target; N is the size of the cover. *)
Definition theorem_4 : Prop :=
  (InRange ∧ CoverConstants ∧ Figure3 ∧ k ≥ 0 ∧ ¬ Running ω k ∧ alive ω k g ∧ d target g ≤ ε0 →
   Accurate ω k ε) ∧
  (InRange ∧ CoverConstants ∧ Figure3 ∧ IndependentDraws ∧ H target ∧ Covers S H ε0 ∧
   2 * m * K * ε0 ≤ δ ∧ BallsSplit →
   SuccessChance ε ≥ 1 - δ) ∧
  (InRange ∧ CoverConstants ∧ dim ≥ 1 ∧ VCAtMost H dim ∧ A * (ρ * τ * δ) = 8 * (T * dim) ∧ ε0 > 0 ∧
   ε0 * (10 * A) * (ln A * ln A) ≤ 1 ∧ N ≥ 1 ∧ Haussler ε0 dim ≥ N ∧ 2 * n = N * (N - 1) →
   HasCover H ε0 (Haussler ε0 dim) ∧ 2 * m * K * ε0 ≤ δ ∧
   4 * T * dim * ln (2 * exp 1 / ε0) / ρ ≥ K).

(** * figure-3-default *)

Variable offered : Int → Hyp → Prop.
  (* offered(t, h) says that phase t starts with the patch of h *)
Variable kept : Int → Hyp → Prop.
  (* kept(t, h) says that the patch of h is left when phase t ends *)
Variable member : Int → Hyp → Hyp.  (* member(t, h) stands for the patch of h in phase t *)
Variable Δ' : R.                  (* the length above which an edge counts in the last phase *)

(** the first phase's patches hold all of H, and each later phase's hold all that was kept *)
Definition Refines : Prop :=
  ∀ h : Hyp, H h → offered 0 h ∧ (∀[t < T - 1] kept t h → offered (t + 1) h).

(** a patch is removed only if an answer contradicts each hypothesis in it *)
Definition Cautious : Prop :=
  ∀[t < T] ∀ h : Hyp, H h ∧ offered t h ∧ ¬ kept t h → ∃[j < m] Differ h target (asked j).

(** each patch kept to the end is within r of its member, which is in S; S has no edge over Δ;
    and Δ + r ≤ ε *)
Definition Ends : Prop :=
  (∀ h : Hyp, H h ∧ kept (T - 1) h → S (member (T - 1) h) ∧ d h (member (T - 1) h) ≤ r) ∧
  DiameterAtMost S Δ' ∧ Δ' + r ≤ ε.

(** Not stated in the paper. With no ρ or τ, Figure 3 refines patches of hypotheses, and removes
    one only when all of it is contradicted. If it ends with Δ + r ≤ ε, its error is at most ε,
    whatever was drawn. Here m is the number of queries in the whole run; S is the members that
    are left at the end, any of which may be returned; r is the radius of the last phase's
    patches. *)
Definition figure_3_default : Prop :=
  H target ∧ T ≥ 1 ∧ Refines ∧ Cautious ∧ Ends →
  (∃ g : Hyp, S g) ∧ (∀ g : Hyp, S g → d target g ≤ ε).

(** * thresholds *)

(** Section 3.1. Thresholds on the line are (1/2, ε, ε)-splittable under any distribution. *)
Definition thresholds : Prop := ε > 0 ∧ ε ≤ 1 → Splittable Thresholds (1/2) ε ε.

(** * thresholds-tight *)

(** no position has mass: each level between 0 and 1 is the mass of a half-line *)
Definition Atomless : Prop := ∀ p : R, p > 0 ∧ p < 1 → ∃ t : R, ℙ[x : Point | position x < t] = p.

(** there is a threshold at every position *)
Definition AllThresholdsExist : Prop := ∀ a : R, ∃ h : Hyp, Thresholds h ∧ w h = a.

(** Not stated in the paper. Without atoms, and for ε < 1/2, thresholds are not (ρ, ε,
    τ)-splittable with any ρ > 1/2 or with any τ > ε. Here τ is the mass of the points that must
    split the long edges. *)
Definition thresholds_tight : Prop :=
  Atomless ∧ AllThresholdsExist ∧ ε > 0 ∧ 2 * ε < 1 ∧ ρ > 0 ∧ τ > 0 ∧ (ρ > 1/2 ∨ τ > ε) →
  ¬ SetSplittable Thresholds ρ ε τ.

(** * intervals-star-repaired *)

Variable low : Hyp → R.           (* low(h) is the left end of the interval h *)
Variable high : Hyp → R.          (* high(h) is the right end of the interval h *)

(** h is 1 just where the position is from low(h) to high(h) *)
Definition Intervals (h : Hyp) : Prop :=
  ∀ x : Point, label h x ↔ low h ≤ position x ∧ position x ≤ high h.

(** there is an interval with any two ends *)
Definition AllIntervalsExist : Prop := ∀ a b : R, ∃ h : Hyp, Intervals h ∧ low h = a ∧ high h = b.

(** Not stated in the paper. Without atoms there are N disjoint intervals of mass over ε for each
    N up to ⌈1/ε⌉ − 1. They meet the conditions of Corollary 3, and no point splits their star
    for ρ > 1/N. Here N is the number of spokes of the star; h0 is the centre of the star. *)
Definition intervals_star_repaired : Prop :=
  Atomless ∧ AllIntervalsExist ∧ ε > 0 ∧ N ≥ 1 ∧ N * ε < 1 ∧ ρ * N > 1 ∧ Intervals h0 ∧
  (∀ x : Point, ¬ label h0 x) →
  ∃ leaf : Int → Hyp,
    (∀[i < N] Intervals (leaf i)) ∧ (∀[i < N] d h0 (leaf i) > ε) ∧
    (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
    SplittingMass N (λ i : Int, h0) leaf ε ρ = 0.

(** * intervals *)

(** Section 3.2. Around an interval h of mass over 4ε, the ball B(h, 4ε) is (1/32, ε,
    ε/8)-splittable. *)
Definition intervals : Prop :=
  Intervals h ∧ ε > 0 ∧ Mass h > 4 * ε → Splittable (Ball Intervals h (4 * ε)) (1/32) ε (ε / 8).

(** * intervals-sharp *)

(** Not stated in the paper. Without atoms, around an interval h of mass over 4ε, B(h, 4ε) is
    ((ε−τ)/(5ε−τ), ε, τ)-splittable. At τ = ε/8 that is 7/39 in place of 1/32. Here τ is the mass
    of the points that must split the long edges. *)
Definition intervals_sharp : Prop :=
  Atomless ∧ Intervals h ∧ τ > 0 ∧ τ < ε ∧ Mass h > 4 * ε →
  Splittable (Ball Intervals h (4 * ε)) ((ε - τ) / (5 * ε - τ)) ε τ.

(** * intervals-best *)

(** Not stated in the paper. Without atoms, around an interval h of mass over 4ε, B(h, 4ε) is
    ((2ε−2τ)/(10ε−3τ), ε, τ)-splittable. At τ = ε/8 that is 2/11 in place of 1/32, and no larger
    constant holds at any ε ≤ 1/6. Here τ is the mass of the points that must split the long
    edges. *)
Definition intervals_best : Prop :=
  (Atomless ∧ Intervals h ∧ τ > 0 ∧ τ < ε ∧ Mass h > 4 * ε →
   Splittable (Ball Intervals h (4 * ε)) ((2 * ε - 2 * τ) / (10 * ε - 3 * τ)) ε τ) ∧
  (Atomless ∧ AllIntervalsExist ∧ ε > 0 ∧ 6 * ε ≤ 1 ∧ ρ > 2/11 →
   ∃ h : Hyp,
     Intervals h ∧ Mass h > 4 * ε ∧ ¬ SetSplittable (Ball Intervals h (4 * ε)) ρ ε (ε / 8)).

(** * circle-splitting *)

(** Section 3.2. On the circle, if both classes of h have mass over 4ε, then B(h, 4ε) is (1/32,
    ε, ε/8)-splittable. *)
Definition circle_splitting : Prop :=
  Arcs h ∧ ε > 0 ∧ Mass h > 4 * ε ∧ 1 - Mass h > 4 * ε →
  Splittable (Ball Arcs h (4 * ε)) (1/32) ε (ε / 8).

(** * intervals-warm-up *)

(** one of the first m points has label 1 *)
Definition SawPositive (z : Int → Point) (m : Int) (h : Hyp) : Prop := ∃[j < m] label h (z j).

(** one of the first m points has label 1, and a key no greater than that of x *)
Definition Reached (key : Point → R) (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  ∃[j < m] label h (z j) ∧ key (z j) ≤ key x.

(** by the key, x comes no later than one of the first m points that is before all with label 1 *)
Definition Excluded (key : Point → R) (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  ∃[j < m] ¬ Reached key z m h (z j) ∧ key x ≤ key (z j).

(** the mass between that span and the nearest points with label 0 *)
Definition Doubt (z : Int → Point) (m : Int) (h : Hyp) : R :=
  ℙ[x : Point |
    ¬ (Reached position z m h x ∧ Reached (λ x : Point, -position x) z m h x ∨
       Excluded position z m h x ∨ Excluded (λ x : Point, -position x) z m h x)].

(** the mass that the points with label 1 span *)
Definition Inner (z : Int → Point) (m : Int) (h : Hyp) : R :=
  ℙ[x : Point | Reached position z m h x ∧ Reached (λ x : Point, -position x) z m h x].

(** the warm-up's test for stopping is met after m labels *)
Definition Stops (z : Int → Point) (m : Int) (h : Hyp) : Prop :=
  ite (SawPositive z m h) (Doubt z m h ≤ max (Inner z m h / 4) ε) (m ≥ ⌈ln (1 / δ) / ε⌉).

(** each interval that agrees with h on the first m points is within r of h *)
Definition Within (z : Int → Point) (m : Int) (h : Hyp) (r : R) : Prop :=
  ∀ g : Hyp, VersionSpace Intervals h m z g → d h g ≤ r.

(** the chance that m random labels leave an interval further than r from h *)
Definition ChanceRadiusOver (m : Int) (h : Hyp) (r : R) : R :=
  ℙ[ω : Outcome | ¬ Within (draw ω) m h r].

(** the number of labels that the warm-up asks for, in the order drawn, if it may ask for m *)
Definition WarmUpLabels (z : Int → Point) (m : Int) (h : Hyp) : Int :=
  First (λ k : Int, Stops z k h) m.

(** the chance that the warm-up asks for over k labels *)
Definition ChanceLabelsOver (h : Hyp) (k : Int) : R :=
  ℙ[ω : Outcome | WarmUpLabels (draw ω) (k + 1) h > k].

(** the index of the point that query t asks *)
Definition WarmUpQuery (z : Int → Point) (m : Int) (h : Hyp) (t : Int) : Int := t.

(** by the key, x is at least halfway to the first 1 from the 0 before it, or has reached that 1
    if no 0 is before it *)
Definition PastEnd (key : Point → R) (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  ite (∃[j < m] ¬ Reached key z m h (z j))
    (∃[i < m]
       label h (z i) ∧ (∀[j < m] ¬ Reached key z m h (z j) → key (z i) + key (z j) ≤ 2 * key x))
    (Reached key z m h x).

(** the output labels x with 1 *)
Definition WarmUpOutput (z : Int → Point) (m : Int) (h : Hyp) (x : Point) : Prop :=
  PastEnd position z (WarmUpLabels z m h) h x ∧
  PastEnd (λ x : Point, -position x) z (WarmUpLabels z m h) h x.

(** Section 3.2. For an interval h of mass i(h), ⌈8 ln(4/δ)/i(h)⌉ random labels bring the version
    space into B(h, i(h)/4) with probability 1−δ, and the learner stops within ⌈18 ln(4/δ)/i(h)⌉
    with that probability. If it saw a 1, the version space is then within max(i(h)/4, ε) of h. *)
Definition intervals_warm_up : Prop :=
  (Intervals h → ¬ (Stops z m h ∧ SawPositive z m h) ∨ Within z m h (max (Mass h / 4) ε)) ∧
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws ∧ Intervals h ∧ Quantiles position ∧
   Mass h > 0 →
   ChanceRadiusOver ⌈8 / Mass h * ln (4 / δ)⌉ h (Mass h / 4) ≤ δ) ∧
  (ε > 0 ∧ ε < 1 ∧ δ > 0 ∧ δ < 1 ∧ IndependentDraws ∧ Intervals h ∧ Quantiles position ∧
   Mass h > 0 →
   ChanceLabelsOver h ⌈18 / Mass h * ln (4 / δ)⌉ ≤ δ) ∧
  (m ≥ 0 → LearnsByQueries z m (WarmUpLabels z m) (WarmUpQuery z m) (WarmUpOutput z m)).

(** * theorem-5 *)

Variable coord : Point → Int → R.  (* coord(x, j) is coordinate j of x *)
Variable D : Int.                 (* the dimension, the paper's d *)
Variable normal : Hyp → Int → R.  (* normal(h, j) is coordinate j of the normal of h *)
Variable π : R.                   (* the number π *)

(** the inner product of a and b in D dimensions *)
Definition Dot (D : Int) (a b : Int → R) : R := ∑[j < D] a j * b j.

(** the lists A and B of k vectors have the same inner products, so a rotation or a reflection
    takes one to the other *)
Definition Congruent (D k : Int) (A B : Int → Int → R) : Prop :=
  ∀[i < k] ∀[j < k] Dot D (A i) (A j) = Dot D (B i) (B j).

(** the chance that the labels which the k normals A give a random point have the property Φ *)
Definition ConeMass (D k : Int) (A : Int → Int → R) (Φ : (Int → Prop) → Prop) : R :=
  ℙ[x : Point | Φ (λ i : Int, i ≥ 0 ∧ i < k ∧ Dot D (A i) (coord x) ≥ 0)].

(** rotations and reflections keep the mass of cones, and hyperplanes through 0 have no mass, as
    is so if P is uniform on the unit sphere in D dimensions *)
Definition UniformOnSphere (D : Int) : Prop :=
  (∀ (k : Int) (A B : Int → Int → R) (Φ : (Int → Prop) → Prop),
     Congruent D k A B → ConeMass D k A Φ = ConeMass D k B Φ) ∧
  (∀ a : Int → R, Dot D a a > 0 → ℙ[x : Point | Dot D a (coord x) = 0] = 0).

(** h is 1 just where the inner product with its normal is at least 0 *)
Definition Separators (h : Hyp) : Prop := ∀ x : Point, label h x ↔ Dot D (normal h) (coord x) ≥ 0.

(** Section 3.3. For homogeneous separators on the uniform sphere in d dimensions and ε ≤
    1/(32π²√d), B(h, 4ε) is (1/8, ε, ε/(4√d))-splittable. *)
Definition theorem_5 : Prop :=
  UniformOnSphere D ∧ Separators h ∧ ε > 0 ∧ D ≥ 1 ∧ π ≥ 2 ∧ ε ≤ 1 / (32 * (π * π) * √D) →
  Splittable (Ball Separators h (4 * ε)) (1/8) ε (ε / 4 / √D).

(** * theorem-5-sharp *)

(** Not stated in the paper. For homogeneous separators on the uniform sphere in d ≥ 2 dimensions
    and ε ≤ 1/100, B(h, 4ε) is (1/8, ε, ε/4)-splittable. *)
Definition theorem_5_sharp : Prop :=
  UniformOnSphere D ∧ Separators h ∧ ε > 0 ∧ D ≥ 2 ∧ ε ≤ 1/100 →
  Splittable (Ball Separators h (4 * ε)) (1/8) ε (ε / 4).

(** * theorem-5-plane *)

Variable θ : Hyp → R.             (* θ(h) is the angle of the normal of h, in turns *)

(** h is 1 just on the half turn around its direction θ(h) *)
Definition Semicircles (h : Hyp) : Prop :=
  ∀ x : Point, label h x ↔ Turn (position x - θ h + 1/4) < 1/2.

(** Not stated in the paper. For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is
    (1/2, ε, ε)-splittable. *)
Definition theorem_5_plane : Prop :=
  Semicircles h ∧ ε > 0 ∧ ε < 1/8 → Splittable (Ball Semicircles h (4 * ε)) (1/2) ε ε.

(** * teaching *)

Variable t : Int.                 (* a bound on the extended teaching dimension *)
Variable μ : R.                   (* a mass that every point has, or more *)
Variable s : Int.                 (* a bound on the star number *)
Variable c' : Int → Hyp.          (* c(i) is hypothesis i of the list *)

(** S has at most one member *)
Definition Settled (S : Hyp → Prop) : Prop := ∀ h g : Hyp, S h ∧ S g → ∀ x : Point, ¬ Differ h g x.

(** g is a member of S that agrees with the labelling ℓ on the t points z *)
Definition Agreeing (S : Hyp → Prop) (l : Point → Prop) (t : Int) (z : Int → Point) (g : Hyp)
    : Prop :=
  S g ∧ (∀[j < t] label g (z j) ↔ l (z j)).

(** S has extended teaching dimension at most t: each labelling has t points that settle it *)
Definition XTDAtMost (S : Hyp → Prop) (t : Int) : Prop :=
  ∀ l : Point → Prop, ∃ z : Int → Point, Settled (Agreeing S l t z).

(** h and the n leaves are in S, and among the n points z, leaf(i) differs from h at z(i) alone *)
Definition IsStar (S : Hyp → Prop) (h : Hyp) (n : Int) (z : Int → Point) (leaf : Int → Hyp)
    : Prop :=
  S h ∧ (∀[i < n] S (leaf i) ∧ (∀[j < n] Differ h (leaf i) (z j) ↔ i = j)).

(** S has star number at most s *)
Definition StarAtMost (S : Hyp → Prop) (s : Int) : Prop :=
  ∀ (h : Hyp) (z : Int → Point) (leaf : Int → Hyp), ¬ IsStar S h (s + 1) z leaf.

(** every point is one of the m points z *)
Definition ListsPoints (m : Int) (z : Int → Point) : Prop :=
  m ≥ 0 ∧ (∀ x : Point, ∃[j < m] x ≡ z j).

(** g is a member of S that gives x the answer b *)
Definition Answering (S : Hyp → Prop) (x : Point) (b : Prop) (g : Hyp) : Prop :=
  S g ∧ (label g x ↔ b).

(** k queries, each chosen after the earlier answers, settle S whatever the answers are *)
Definition QueriesAtMost (S : Hyp → Prop) (k : Int) : Prop :=
  iterate
    (λ (i : Int) (Solved : (Hyp → Prop) → Prop) (S : Hyp → Prop),
       Solved S ∨ (∃ x : Point, Solved (Answering S x True) ∧ Solved (Answering S x False)))
    Settled k
    S.

(** every member of S is one of the N hypotheses c *)
Definition ListsMembers (N : Int) (c : Int → Hyp) (S : Hyp → Prop) : Prop :=
  ∀ g : Hyp, S g → ∃[i < N] g ≡ c i.

(** Section 4. On a finite table, the inverse of the splitting index is at most the extended
    teaching dimension, which is at most the star number and nearly the number of queries needed.
    Here m is the number of points listed; z(j) is point j of the list; k is a bound on the
    queries needed; N is the number of hypotheses listed. *)
Definition teaching : Prop :=
  (XTDAtMost S t ∧ t ≥ 1 ∧ ε ≥ 0 ∧ (∀ y : Point, ℙ[x : Point | x ≡ y] ≥ μ) →
   Splittable S (1 / t) ε μ) ∧
  (StarAtMost S s ∧ s ≥ 0 ∧ ListsPoints m z → XTDAtMost S s) ∧
  (QueriesAtMost S k ∧ k ≥ 0 → XTDAtMost S k) ∧
  (XTDAtMost S t ∧ t ≥ 0 ∧ N ≥ 1 ∧ ListsMembers N c' S → QueriesAtMost S (t * ⌈lg N⌉)).

(** * good-chance *)

(** Not stated in the paper. The points that ρ-split a nonempty edge set in B(h, r) have mass at
    most 2r/ρ, which is 8ε/ρ in B(h, 4ε). Here n is the number of edges in Q. *)
Definition good_chance : Prop :=
  EdgesIn n u v (Ball H h r) ∧ Long n u v ε > 0 ∧ ρ > 0 → SplittingMass n u v ε ρ ≤ 2 * r / ρ.

(** * naive-strategy *)

(** the naive strategy asks for the label of point t of z: a member of H agrees with the target
    on the points before it, and not on this one *)
Definition Asks (H : Hyp → Prop) (target : Hyp) (z : Int → Point) (t : Int) : Prop :=
  ∃ g : Hyp, VersionSpace H target t z g ∧ Differ g target (z t).

(** how many of the first m points of z the naive strategy asks about *)
Definition NaiveLabels (H : Hyp → Prop) (target : Hyp) (z : Int → Point) (m : Int) : Int :=
  #{t < m | Asks H target z t}.

(** the chance that it asks for over b labels among m draws *)
Definition ChanceNaiveOver (H : Hyp → Prop) (target : Hyp) (m : Int) (b : R) : R :=
  ℙ[ω : Outcome | b < NaiveLabels H target (draw ω) m].

(** H has a plane with any direction and any cap *)
Definition HoldsTiltedPlanes (H : Hyp → Prop) : Prop :=
  ∀ φ c : R, c ≥ 0 ∧ c ≤ 1 → ∃ h : Hyp, H h ∧ Tilted h φ c.

(** the chance that it asks for under b labels among m draws *)
Definition ChanceNaiveUnder (H : Hyp → Prop) (target : Hyp) (m : Int) (b : R) : R :=
  ℙ[ω : Outcome | b > NaiveLabels H target (draw ω) m].

(** the chance that it asks for the label of draw t, counted from 1 *)
Definition ChanceAsked (H : Hyp → Prop) (target : Hyp) (t : Int) : R :=
  ℙ[ω : Outcome | Asks H target (draw ω) (t - 1)].

(** Not stated in the paper. Querying every random point of disagreement takes O(log 1/ε) labels
    on thresholds. On thin caps of the lifted circle it takes Ω(1/ε) if τ ≤ ε. For τ up to 1/10,
    draw number t is queried with chance Ω(1/(τt)). Here t is the number of a draw; z is a
    sample, whose point j is z(j); m is the number of draws; φ is the target's direction; c is
    the length of the target's cap. *)
Definition naive_strategy : Prop :=
  (H target ∧ H h ∧ t ≥ 0 ∧ (∀[j < t] Asks H target z j → ¬ Differ h target (z j)) →
   (∀[j < t] ¬ Differ h target (z j)) ∧ (∀[j < t + 1] Asks H h z j ↔ Asks H target z j)) ∧
  ((∀ h : Hyp, H h → Thresholds h) ∧ H target ∧ Quantiles position ∧ IndependentDraws ∧ m ≥ 0 ∧
   δ > 0 →
   ChanceNaiveOver H target m (2 * lg (m / 2 + 1) - lg δ) ≤ δ) ∧
  (LiftedCircle τ ∧ τ > 0 ∧ HoldsTiltedPlanes H ∧ Tilted target φ c ∧ c ≥ 0 ∧ IndependentDraws ∧
   τ ≤ ε ∧ c ≤ ε ∧ ε * m ≥ 8 →
   ChanceNaiveUnder H target m ⌊1/4 / ε⌋ ≤ 1/2) ∧
  (LiftedCircle τ ∧ τ > 0 ∧ HoldsTiltedPlanes H ∧ Tilted target φ c ∧ c ≥ 0 ∧ IndependentDraws ∧
   τ ≤ 1/10 ∧ τ * t ≥ 1 ∧ c * t ≤ 1/10 →
   ChanceAsked H target t ≥ 1/2 / (τ * t)).

(** * star-disagreement *)

(** two of the N hypotheses c differ at x *)
Definition InDispute (N : Int) (c : Int → Hyp) (x : Point) : Prop :=
  ∃[i < N] ∃[j < N] Differ (c i) (c j) x.

(** Not stated in the paper. If the star number is at most s, finitely many members of B(h, r)
    disagree on mass at most s·r. Here N is the number of hypotheses listed. *)
Definition star_disagreement : Prop :=
  H h ∧ StarAtMost H s ∧ s ≥ 0 ∧ r ≥ 0 ∧ N ≥ 0 ∧ (∀[i < N] Ball H h r (c' i)) →
  ℙ[x : Point | InDispute N c' x] ≤ s * r.

(** * star-splitting *)

(** Not stated in the paper. If the star number is at most s ≥ 1, then B(h, 4ε) is (1/(8s), ε,
    ε/2)-splittable. *)
Definition star_splitting : Prop :=
  H h ∧ StarAtMost H s ∧ s ≥ 1 ∧ ε > 0 ∧ ε < 1 →
  Splittable (Ball H h (4 * ε)) (1 / (8 * s)) ε (ε / 2).

(** * average-splitting *)

Variable w' : Int → R.            (* w(i) is the prior chance of hypothesis i *)

(** the mean distance between two hypotheses, each of which is c(i) with chance w(i) *)
Definition AverageDistance (N : Int) (c : Int → Hyp) (w : Int → R) : R :=
  ∑[i < N] (∑[j < N] w i * w j * d (c i) (c j)).

(** the part of the average distance that comes from pairs that both give x the answer b *)
Definition AverageLeft (N : Int) (c : Int → Hyp) (w : Int → R) (x : Point) (b : Prop) : R :=
  ∑[i < N]
    (∑[j < N] (If (label (c i) x ↔ b) ∧ (label (c j) x ↔ b) then w i * w j * d (c i) (c j) else 0)).

(** either answer at x leaves at most a share 1−ρ of the average distance *)
Definition SplitsOnAverage (N : Int) (c : Int → Hyp) (w : Int → R) (x : Point) (ρ : R) : Prop :=
  AverageLeft N c w x True ≤ (1 - ρ) * AverageDistance N c w ∧
  AverageLeft N c w x False ≤ (1 - ρ) * AverageDistance N c w.

(** Not stated in the paper. A set that is (ρ, ε, τ)-splittable with repeated edges has average
    splitting (ρ/2, 2ε, τ) under every prior on finitely many members. Here τ is the mass of the
    points that must split the long edges; N is the number of hypotheses listed. *)
Definition average_splitting : Prop :=
  Splittable S ρ ε τ ∧ ρ ≥ 0 ∧ ε ≥ 0 ∧ N ≥ 0 ∧ (∀[i < N] S (c' i)) ∧ (∀[i < N] w' i ≥ 0) ∧
  ∑[i < N] w' i = 1 ∧ AverageDistance N c' w' > 2 * ε →
  ℙ[x : Point | SplitsOnAverage N c' w' x (ρ / 2)] ≥ τ.

End Claims.
