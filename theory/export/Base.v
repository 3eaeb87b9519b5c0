(** What the words of Statements.v mean. Read parts 1 and 2. Part 3 adds the usual symbols. *)

Require Export Reals.
Require Import ClassicalEpsilon.
Global Open Scope R_scope.

(** * 1. Numbers. [R], [exp], [ln] and [sqrt] are those of Coq's library. *)

(** An integer is a real number that is whole, and may stand wherever a real may. *)
Record Int := { value :> R; is_whole : exists z : Z, value = IZR z }.
Definition integer (z : Z) : Int := {| value := IZR z; is_whole := ex_intro _ z eq_refl |}.
Definition floor (x : R) : Int := integer (Int_part x).

(** If c then a else b. *)
Definition ite {T} (c : Prop) (a b : T) : T := if excluded_middle_informative c then a else b.

(** The state after steps 0, ..., n-1, which is [start] if n <= 0. *)
Fixpoint steps {T} (step : Int -> T -> T) (start : T) (n : nat) : T :=
  match n with O => start | S k => step (integer (Z.of_nat k)) (steps step start k) end.
Definition iterate {T} step (start : T) (n : Int) : T := steps step start (Z.to_nat (Int_part n)).

(** f(0) + ... + f(n-1). *)
Definition sum (f : Int -> R) (n : Int) : R := iterate (fun i total => total + f i) 0 n.

(** A holds for each of 0, ..., n-1, or for one of them. *)
Definition every (A : Int -> Prop) (n : Int) := forall i : Int, i >= 0 /\ i < n -> A i.
Definition some (A : Int -> Prop) (n : Int) := exists i : Int, (i >= 0 /\ i < n) /\ A i.

(** b to the power a, for b >= 0. *)
Definition power (b a : R) : R := ite (b > 0) (exp (a * ln b)) (ite (a = 0) 1 0).
Definition lg (x : R) : R := ln x / ln 2.

(** * 2. Chance *)

Definition bounded {X} (f : X -> R) : Prop := exists B, forall x, - B <= f x <= B.

(** A distribution on X is given by the mean of each bounded function. *)
Class Distribution (X : Type) := {
  mean : (X -> R) -> R;
  mean_constant : forall c, mean (fun _ => c) = c;
  mean_linear : forall c f g, bounded f -> bounded g ->
    mean (fun x => c * f x + g x) = c * mean f + mean g;
  mean_nonnegative : forall f, bounded f -> (forall x, f x >= 0) -> mean f >= 0
}.
Definition probability {X} {_ : Distribution X} (A : X -> Prop) := mean (fun x => ite (A x) 1 0).

(** Every claim holds in every setting. Model.v shows that there is one. *)
Class Setting := {
  Point : Type;
  Hyp : Type;                           (* the hypotheses *)
  Outcome : Type;                       (* of all the chance in a learner's run *)
  P :> Distribution Point;
  chance :> Distribution Outcome;
  some_hypothesis : Hyp
}.

(** * 3. Symbols. Arithmetic on integers is that on reals, with a proof that the result is whole. *)

Lemma whole_operation (on_Z : Z -> Z -> Z) (on_R : R -> R -> R) (a b : Int) :
  (forall y z, IZR (on_Z y z) = on_R (IZR y) (IZR z)) -> exists z, on_R a b = IZR z.
Proof. intro agree. destruct (is_whole a) as [y ->], (is_whole b) as [z ->]. eauto. Qed.

Definition int_add (a b : Int) := Build_Int (a + b) (whole_operation _ _ a b plus_IZR).
Definition int_sub (a b : Int) := Build_Int (a - b) (whole_operation _ _ a b minus_IZR).
Definition int_mul (a b : Int) := Build_Int (a * b) (whole_operation _ _ a b mult_IZR).

Lemma whole_ite c (a b : Int) : exists z, @ite R c a b = IZR z.
Proof. unfold ite. destruct excluded_middle_informative; apply is_whole. Qed.

Lemma whole_sum (f : Int -> Int) n : exists z, sum (fun i => f i) n = IZR z.
Proof.
  unfold sum, iterate. induction (Z.to_nat _) as [|k whole]; [now exists 0%Z|].
  exact (is_whole (int_add (Build_Int _ whole) _)).
Qed.

Definition int_ite c (a b : Int) := Build_Int (@ite R c a b) (whole_ite c a b).
Definition int_sum (f : Int -> Int) n := Build_Int (sum (fun i => f i) n) (whole_sum f n).
Definition count (A : Int -> Prop) n := int_sum (fun i => int_ite (A i) (integer 1) (integer 0)) n.
Definition indicator (c : Prop) := int_ite c (integer 1) (integer 0).
Definition ceiling (x : R) := int_mul (integer (-1)) (floor (- x)).

Declare Scope int_scope.
Delimit Scope int_scope with Int.
Bind Scope int_scope with Int.

Module Symbols.
  #[export] Set Warnings "-notation-overridden".

  Notation "∀ x .. y , A" := (forall x, .. (forall y, A) ..)
    (at level 200, x binder, y binder, right associativity).
  Notation "∃ x .. y , A" := (ex (fun x => .. (ex (fun y => A)) ..))
    (at level 200, x binder, y binder, right associativity).
  Notation "'λ' x .. y , a" := (fun x => .. (fun y => a) ..)
    (at level 200, x binder, y binder, right associativity).
  Notation "∀[ i < n ] A" := (every (fun i => A) n) (at level 200, i name, n at level 69).
  Notation "∃[ i < n ] A" := (some (fun i => A) n) (at level 200, i name, n at level 69).
  Notation "A → B" := (A -> B) (at level 99, B at level 200, right associativity).
  Notation "A ↔ B" := (A <-> B) (at level 95, no associativity).
  Notation "A ∨ B" := (A \/ B) (at level 85, right associativity).
  Notation "A ∧ B" := (A /\ B) (at level 80, right associativity).
  Notation "¬ A" := (~ A) (at level 75, right associativity).

  (** = is equality of numbers, and ≡ that of points, hypotheses or outcomes. *)
  Notation "a ≡ b" := (eq a b) (at level 70).
  Notation "a = b" := (@eq R a%R b%R) : type_scope.
  Notation "a ≤ b" := (Rle a b) (at level 70).
  Notation "a ≥ b" := (Rge a b) (at level 70).
  Notation "b ^ a" := (power b a) : R_scope.
  Notation "√ x" := (sqrt x) (at level 20).
  Notation min := Rmin.
  Notation max := Rmax.
  Notation "⌊ x ⌋" := (floor x).
  Notation "⌈ x ⌉" := (ceiling x).
  Notation "'If' c 'then' a 'else' b" := (@ite R c a%R b%R) (at level 200) : R_scope.
  Notation "∑[ i < n ] a" := (sum (fun i => a) n)
    (at level 45, i name, n at level 69, a at level 40) : R_scope.
  Notation "#{ i < n | A }" := (count (fun i => A) n) (i name, n at level 69).
  Notation "'𝟙[' A ]" := (indicator A).
  Notation "'𝔼[' x : X | a ]" := (@mean X _ (fun x => a)) (x name, X at level 0).
  Notation "'ℙ[' x : X | A ]" := (@probability X _ (fun x => A)) (x name, X at level 0).

  Notation "a + b" := (int_add a b) : int_scope.
  Notation "a - b" := (int_sub a b) : int_scope.
  Notation "a * b" := (int_mul a b) : int_scope.
  Notation "'If' c 'then' a 'else' b" := (int_ite c a b) (at level 200) : int_scope.
  Notation "∑[ i < n ] a" := (int_sum (fun i => a%Int) n)
    (at level 45, i name, n at level 69, a at level 40) : int_scope.

  Variant Numeral := numeral (z : Z).
  Definition digits (n : Numeral) : Z := let (z) := n in z.
  Number Notation Int numeral digits (via Numeral mapping [integer => numeral]) : int_scope.
End Symbols.
