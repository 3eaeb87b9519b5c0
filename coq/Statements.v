(** Claims on Dasgupta's "Coarse sample complexity bounds for active learning" (NIPS 2005).

    Written by splitindex. Read this file and the top of Base.v, and leave the proofs to Coq.
    Audit.v proves each claim in every setting, and for every value of each Variable.

    ∀[i < n], ∃[i < n], ∑[i < n] and #{i < n | ...} range over i = 0, ..., n-1. ℙ[x : Point | ...]
    is the chance under P, and 𝔼 is the mean. = compares numbers, and ≡ other things. *)

From SplitIndex Require Import Base.
Import Symbols.

Section Claims.
Context {setting : Setting}.

(** * circle-lower *)

Variable ε : R.                   (* the accuracy: an edge is long if its ends are over ε apart *)
Variable N : Int.                 (* the number of spokes of the star *)
Variable S : Hyp → Prop.          (* a set of hypotheses *)
Variable h0 : Hyp.                (* the centre of the star *)
Variable leaf : Int → Hyp.        (* leaf(i) is the far end of spoke i *)
Variable label : Hyp → Point → Prop.  (* label(h, x) says that h labels the point x with 1 *)
Variable query : Outcome → Hyp → Int → Point.
  (* query(ω, h, t) is the t-th point that the learner asks if the target is h *)
Variable output : Outcome → Hyp → Hyp.
  (* output(ω, h) is what the learner returns if the target is h *)
Variable k : Int.                 (* the number of labels that the learner may ask for *)

(** h and g give x different labels *)
Definition Differ (h g : Hyp) (x : Point) : Prop := ¬ (label h x ↔ label g x).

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

(** * pseudometric *)

(** Section 2.2. d is symmetric, is zero on the diagonal, and obeys the triangle inequality. *)
Definition pseudometric : Prop := ∀ h g f : Hyp, d h g = d g h ∧ d h h = 0 ∧ d h f ≤ d h g + d g f.

(** * diameter *)

Variable H : Hyp → Prop.          (* the hypothesis class *)
Variable target : Hyp.            (* the hypothesis that gives the true labels *)
Variable m : Int.                 (* the number of labels asked *)
Variable asked : Int → Point.     (* asked(j) is the j-th point whose label is asked *)
Variable output' : Hyp.           (* the hypothesis that a learner returns *)

(** any two members of S are within ε *)
Definition DiameterAtMost (S : Hyp → Prop) (ε : R) : Prop := ∀ h g : Hyp, S h ∧ S g → d h g ≤ ε.

(** g is a member of H that agrees with the target on the m points asked *)
Definition VersionSpace (H : Hyp → Prop) (target : Hyp) (m : Int) (asked : Int → Point) (g : Hyp)
    : Prop :=
  H g ∧ (∀[j < m] ¬ Differ g target (asked j)).

(** Section 2.2. A version space of diameter at most ε gives error at most ε. One of diameter
    over ε leaves any output more than ε/2 from some target. *)
Definition diameter : Prop :=
  (H target ∧ DiameterAtMost (VersionSpace H target m asked) ε ∧
   VersionSpace H target m asked output' →
   d output' target ≤ ε) ∧
  (¬ DiameterAtMost (VersionSpace H target m asked) ε →
   ∃ g : Hyp, VersionSpace H target m asked g ∧ d output' g > ε / 2).

(** * footnote-2-repaired *)

Variable ρ : R.                   (* the share of the long edges that a point must remove *)
Variable h : Hyp.                 (* a hypothesis *)
Variable g : Hyp.                 (* a hypothesis *)
Variable τ : R.                   (* the mass of the points that must do so *)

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
    forces τ ≤ l. *)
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

(** Not stated in the paper. Lemma 1 holds with τ = αε/(1−(1−α)ε). *)
Definition lemma_1_sharp : Prop :=
  α > 0 ∧ α < 1 ∧ ε > 0 ∧ ε < 1 ∧ τ * (1 - (1 - α) * ε) ≤ α * ε → Splittable S ((1 - α) * ε) ε τ.

(** * theorem-2-miss *)

(** Section 2.3. (1−τ)^(1/τ) ≥ 1/4 for 0 < τ ≤ 1/2: so 1/τ draws miss a set of mass τ that often. *)
Definition theorem_2_miss : Prop := τ > 0 ∧ τ ≤ 1/2 → (1 - τ) ^ (1 / τ) ≥ 1/4.

(** * theorem-2-adversary *)

Variable n : Int.                 (* the number of edges in Q *)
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
    answers leave an edge alive. Here k is the number of queries. *)
Definition theorem_2_adversary : Prop :=
  n ≥ 0 ∧ Long n u v ε > 0 ∧ k ≥ 0 ∧ k * ρ < 1 ∧ (∀[s < k] ¬ Splits n u v ε (asked s) ρ) →
  ∃[i < n] Alive n u v ε i k.

(** * theorem-2-repaired *)

Variable coins : Outcome → R.     (* coins(ω) holds the learner's own random choices *)
Variable draw : Outcome → Int → Point.  (* draw(ω, j) is the j-th point of the sample *)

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

(** each query is one of the first m points drawn *)
Definition QueriesOnlyDraws (S : Hyp → Prop) (k m : Int) : Prop :=
  m ≥ 0 ∧ (∀ (ω : Outcome) (h : Hyp), S h → ∀[t < k] ∃[j < m] query ω h t ≡ draw ω j).

(** the chance that the output is within r of the target h *)
Definition Success (h : Hyp) (r : R) : R := ℙ[ω : Outcome | Error ω h ≤ r].

(** Not stated in the paper. If p is the chance that a point ρ-splits a nonempty Q_ε in S, any
    learner with m draws and k labels errs by more than ε/2 on some fixed target in S with chance
    at least (1−p)ᵐ(1−kρ)/2. So if S is not (ρ, ε, τ)-splittable, accuracy ε/2 at confidence 3/4
    needs more than 1/(4τ) draws or more than 1/(4ρ) labels. Here m is the number of its draws. *)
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

(** g is a member of H within distance r of c *)
Definition Ball (H : Hyp → Prop) (c : Hyp) (r : R) (g : Hyp) : Prop := H g ∧ d c g ≤ r.

(** Section 2.3. A ball that holds a star of N long spokes with disjoint disagree sets is not (ρ,
    ε, τ)-splittable for ρ > 1/N. *)
Definition corollary_3 : Prop :=
  N ≥ 1 ∧ H h0 ∧ (∀[i < N] Ball H h0 r (leaf i) ∧ d h0 (leaf i) > ε) ∧
  (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧ ε ≥ 0 ∧
  ρ * N > 1 ∧ τ > 0 →
  ¬ SetSplittable (Ball H h0 r) ρ ε τ.

(** * corollary-3-labels-repaired *)

(** Not stated in the paper. On a star of N long spokes, k labels and unlimited draws succeed on
    the worst target with chance at most (k+1)/(N+1) at accuracy ε/2, and at most (k+1)/N at
    accuracy ε. *)
Definition corollary_3_labels_repaired : Prop :=
  (ε ≥ 0 ∧ N ≥ 1 ∧ S h0 ∧ (∀[i < N] S (leaf i) ∧ d h0 (leaf i) > ε) ∧
   (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
   UsesOnlyLabels S k →
   ∃ h : Hyp, S h ∧ (N + 1) * Success h (ε / 2) ≤ k + 1) ∧
  (ε ≥ 0 ∧ N ≥ 1 ∧ S h0 ∧ (∀[i < N] S (leaf i) ∧ d h0 (leaf i) > ε) ∧
   (∀[i < N] ∀[j < i] ∀ x : Point, ¬ (Differ h0 (leaf i) x ∧ Differ h0 (leaf j) x)) ∧
   UsesOnlyLabels S k →
   ∃[i < N] N * Success (leaf i) ε ≤ k + 1).

(** * theorem-4-finite *)

Variable δ : R.                   (* the chance of failure that is allowed *)
Variable T : Int.                 (* the number of phases *)
Variable Δ : Int → R.             (* Δ(t) is the length above which an edge counts in phase t *)
Variable E : R.                   (* the number of edges at the start, or 1 if there are none *)
Variable L : Int.                 (* the number of rounds that a phase may need *)
Variable K : Int.                 (* the number of rounds in all *)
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

(** Not stated in the paper. On a finite class that holds the target, Figure 3 always ends with
    error at most ε. If each phase's ball B(target, 4Δ) is (ρ, Δ, τ)-splittable, then with
    probability at least 1−δ it ends within K queries and mK draws. Here m is the number of
    points drawn in a round; S is the hypotheses that the run starts from; k is a number of
    rounds. *)
Definition theorem_4_finite : Prop :=
  (InRange ∧ FiniteConstants ∧ Figure3 ∧ S target ∧ k ≥ 0 ∧ ¬ Running ω k → Accurate ω k ε) ∧
  (InRange ∧ FiniteConstants ∧ Figure3 ∧ S target ∧ IndependentDraws ∧
   (∀ t : Int, t ≥ 1 ∧ t ≤ T → SetSplittable (Ball S target (4 * Δ t)) ρ (Δ t) τ) →
   SuccessChance ε ≥ 1 - δ).

(** * theorem-4 *)

Variable ε0 : R.                  (* the radius of the cover *)
Variable dim : Int.               (* a bound on the VC dimension *)
Variable A : R.                   (* the number 8·T·dim/(ρτδ) *)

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

(** A textbook fact, which is assumed. A class of VC dimension at most d has an r-cover of at
    most 2((2e/r) ln(2e/r))ᵈ of its members, for 0 < r ≤ 1 (Haussler 1992). *)
Definition haussler_cover : Prop :=
  ∀ (H : Hyp → Prop) (r : R) (dim : Int),
    r > 0 ∧ r ≤ 1 ∧ dim ≥ 0 ∧ VCAtMost H dim → HasCover H r (Haussler r dim).

(** T, Δ, E, L, K and m have their values for an ε0-cover, and ε0 ≤ ε/2 *)
Definition CoverConstants : Prop :=
  T = ⌈lg (2 / ε)⌉ ∧ (∀ t : Int, t ≥ 1 ∧ t ≤ T → Δ t = max ((1/2) ^ t) (ε / 2)) ∧ E = max 1 n ∧
  L = ⌊ln E / ρ⌋ + 1 ∧ K = T * L ∧ m = ⌈ln (2 * K / δ) / τ⌉ ∧ ε0 ≥ 0 ∧ ε0 ≤ ε / 2.

(** S is a part of H that comes within r of all of it *)
Definition Covers (S H : Hyp → Prop) (r : R) : Prop :=
  (∀ h : Hyp, S h → H h) ∧ (∀ h : Hyp, H h → ∃ g : Hyp, S g ∧ d h g ≤ r).

(** B(target, 4r) is (ρ, r, τ)-splittable for every r ≥ ε/2 *)
Definition BallsSplit : Prop := ∀ r : R, r ≥ ε / 2 → SetSplittable (Ball H target (4 * r)) ρ r τ.

(** Section 2.4. If B(target, 4Δ) is (ρ, Δ, τ)-splittable for all Δ ≥ ε/2, then with probability
    at least 1−δ Figure 3, on a fine enough ε₀-cover, reaches error ε within K = Õ(d/ρ) queries
    and mK = Õ(d/(ρτ)) draws. Here m is the number of points drawn in a round; S is the
    hypotheses that the run starts from; k is a number of rounds; g is a member of the cover that
    is near the target; N is the size of the cover. *)
Definition theorem_4 : Prop :=
  haussler_cover →
  (InRange ∧ CoverConstants ∧ Figure3 ∧ k ≥ 0 ∧ ¬ Running ω k ∧ alive ω k g ∧ d target g ≤ ε0 →
   Accurate ω k ε) ∧
  (InRange ∧ CoverConstants ∧ Figure3 ∧ IndependentDraws ∧ H target ∧ Covers S H ε0 ∧
   2 * m * K * ε0 ≤ δ ∧ BallsSplit →
   SuccessChance ε ≥ 1 - δ) ∧
  (InRange ∧ CoverConstants ∧ dim ≥ 1 ∧ VCAtMost H dim ∧ A * (ρ * τ * δ) = 8 * (T * dim) ∧ ε0 > 0 ∧
   ε0 * (10 * A) * (ln A * ln A) ≤ 1 ∧ N ≥ 1 ∧ Haussler ε0 dim ≥ N ∧ 2 * n = N * (N - 1) →
   HasCover H ε0 (Haussler ε0 dim) ∧ 2 * m * K * ε0 ≤ δ ∧
   4 * T * dim * ln (2 * exp 1 / ε0) / ρ ≥ K).

(** * thresholds *)

Variable position : Point → R.
  (* position(x) is the place of x on the line, or its angle in turns on the circle *)
Variable w : Hyp → R.             (* w(h) is the position of the threshold h *)

(** h is 1 just where the position is at least w(h) *)
Definition Thresholds (h : Hyp) : Prop := ∀ x : Point, label h x ↔ position x ≥ w h.

(** Section 3.1. Thresholds on the line are (1/2, ε, ε)-splittable under any distribution. *)
Definition thresholds : Prop := ε > 0 ∧ ε ≤ 1 → Splittable Thresholds (1/2) ε ε.

(** * intervals *)

Variable low : Hyp → R.           (* low(h) is the left end of the interval h *)
Variable high : Hyp → R.          (* high(h) is the right end of the interval h *)

(** h is 1 just where the position is from low(h) to high(h) *)
Definition Intervals (h : Hyp) : Prop :=
  ∀ x : Point, label h x ↔ low h ≤ position x ∧ position x ≤ high h.

(** the chance that h labels a random point 1 *)
Definition Mass (h : Hyp) : R := ℙ[x : Point | label h x].

(** Section 3.2. Around an interval h of mass over 4ε, the ball B(h, 4ε) is (1/32, ε,
    ε/8)-splittable. *)
Definition intervals : Prop :=
  Intervals h ∧ ε > 0 ∧ Mass h > 4 * ε → Splittable (Ball Intervals h (4 * ε)) (1/32) ε (ε / 8).

(** * intervals-sharp *)

(** no position has mass: each level between 0 and 1 is the mass of a half-line *)
Definition Atomless : Prop := ∀ p : R, p > 0 ∧ p < 1 → ∃ t : R, ℙ[x : Point | position x < t] = p.

(** Not stated in the paper. Without atoms, the ball of `intervals` is ((ε−τ)/(5ε−τ), ε,
    τ)-splittable. At τ = ε/8 that is 7/39 in place of 1/32. *)
Definition intervals_sharp : Prop :=
  Atomless ∧ Intervals h ∧ τ > 0 ∧ τ < ε ∧ Mass h > 4 * ε →
  Splittable (Ball Intervals h (4 * ε)) ((ε - τ) / (5 * ε - τ)) ε τ.

(** * theorem-5-plane *)

Variable θ : Hyp → R.             (* θ(h) is the angle of the normal of h, in turns *)

(** the angle a, less whole turns *)
Definition Turn (a : R) : R := a - ⌊a⌋.

(** h is 1 just on the half turn around its direction θ(h) *)
Definition Semicircles (h : Hyp) : Prop :=
  ∀ x : Point, label h x ↔ Turn (position x - θ h + 1/4) < 1/2.

(** Not stated in the paper. For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is
    (1/2, ε, ε)-splittable. *)
Definition theorem_5_plane : Prop :=
  Semicircles h ∧ ε > 0 ∧ ε < 1/8 → Splittable (Ball Semicircles h (4 * ε)) (1/2) ε ε.

(** * good-chance *)

(** Section 4. The points that ρ-split a nonempty edge set in B(h, r) have mass at most 2r/ρ,
    which is 8ε/ρ in B(h, 4ε). *)
Definition good_chance : Prop :=
  EdgesIn n u v (Ball H h r) ∧ Long n u v ε > 0 ∧ ρ > 0 → SplittingMass n u v ε ρ ≤ 2 * r / ρ.

End Claims.
