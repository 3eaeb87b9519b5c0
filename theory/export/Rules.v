(** The kernel's axioms as theorems, and the lemmas that replayed proofs are made of. *)

Require Export Lra Classical.
Require Import Lia ClassicalEpsilon FunctionalExtensionality PropExtensionality.
From SplitIndex Require Export Base.

(** * Integers *)

Lemma int_equal (a b : Int) : value a = value b -> a = b.
Proof. destruct a, b; simpl; intros ->. f_equal. apply proof_irrelevance. Qed.

Lemma as_integer (a : Int) : exists z, a = integer z.
Proof. destruct (is_whole a) as [z same]. exists z. now apply int_equal. Qed.

Lemma whole_part z : Int_part (IZR z) = z.
Proof. unfold Int_part. rewrite <- (tech_up (IZR z) (z + 1)); [lia| |]; rewrite plus_IZR; lra. Qed.

Lemma successor z : int_add (integer z) (integer 1) = integer (z + 1).
Proof. apply int_equal. symmetry. apply plus_IZR. Qed.

Theorem induction (A : Int -> Prop) :
  A (integer 0) -> (forall k : Int, k >= 0 /\ A k -> A (int_add k (integer 1))) ->
  forall k : Int, k >= 0 -> A k.
Proof.
  intros base step k. destruct (as_integer k) as [z ->]. intros sign%Rge_le%le_IZR.
  revert z sign. apply natlike_ind; [exact base|]. intros z sign holds.
  unfold Z.succ. rewrite <- successor. apply step. split; [now apply Rle_ge, IZR_le|exact holds].
Qed.

(** * The ten axioms *)

Theorem iterate_start T step (start : T) (n : Int) : n <= 0 -> iterate step start n = start.
Proof.
  destruct (as_integer n) as [z ->]. intros sign%le_IZR. unfold iterate; simpl.
  rewrite whole_part. now replace (Z.to_nat z) with O by lia.
Qed.

Theorem iterate_step T step (start : T) (n : Int) :
  n >= 0 -> iterate step start (int_add n (integer 1)) = step n (iterate step start n).
Proof.
  destruct (as_integer n) as [z ->]. intros sign%Rge_le%le_IZR.
  rewrite successor. unfold iterate; simpl. rewrite !whole_part.
  replace (Z.to_nat (z + 1)) with (S (Z.to_nat z)) by lia. simpl. now rewrite Z2Nat.id.
Qed.

Theorem empty_sum f (n : Int) : n <= 0 -> sum f n = 0.
Proof. apply iterate_start. Qed.

Theorem successor_sum f (n : Int) : n >= 0 -> sum f (int_add n (integer 1)) = sum f n + f n.
Proof. apply iterate_step. Qed.

Theorem exp_of_sum a b : exp (a + b) = exp a * exp b.
Proof. apply exp_plus. Qed.

Theorem exp_above_tangent a : exp a >= 1 + a.
Proof. apply Rle_ge, exp_ineq1_le. Qed.

Theorem exp_of_log y : y > 0 -> exp (ln y) = y.
Proof. apply exp_ln. Qed.

Section Means.
  Context (X : Type) (D : Distribution X).
  Let has_bound (f : X -> R) := ~ forall B, ~ forall x, -1 * B <= f x /\ f x <= B.

  Lemma is_bounded f : has_bound f -> bounded f.
  Proof. intros [B bound]%not_all_not_ex. exists B. intro x. specialize (bound x). lra. Qed.

  Theorem constant_expectation c : mean (fun _ => c) = c.
  Proof. apply mean_constant. Qed.

  Theorem linear_expectation c f g :
    has_bound f /\ has_bound g -> mean (fun x => c * f x + g x) = c * mean f + mean g.
  Proof. intros [? ?]. now apply mean_linear; apply is_bounded. Qed.

  Theorem nonnegative_expectation f : has_bound f /\ (forall x, f x >= 0) -> mean f >= 0.
  Proof. intros [? ?]. apply mean_nonnegative; [now apply is_bounded|assumption]. Qed.

  (** The kernel takes no sort to be empty. On an empty one, 0 and 1 would have the same mean. *)
  Lemma some_sample : X.
  Proof.
    refine (epsilon _ (fun _ => True)). apply NNPP. intro empty. apply R1_neq_R0.
    rewrite <- (mean_constant 1), <- (mean_constant 0). f_equal. extensionality x.
    destruct (empty (inhabits x)).
  Qed.
End Means.

(** * Clauses: each lists things that cannot all hold *)

Section Connectives.
  Variables A B : Prop.
  Lemma given : A -> ~ A -> False. Proof. tauto. Qed.
  Lemma not_true : ~ A -> A -> False. Proof. tauto. Qed.
  Lemma not_false : ~ ~ A -> ~ A -> False. Proof. tauto. Qed.
  Lemma and_left : A /\ B -> ~ A -> False. Proof. tauto. Qed.
  Lemma and_right : A /\ B -> ~ B -> False. Proof. tauto. Qed.
  Lemma and_both : ~ (A /\ B) -> A -> B -> False. Proof. tauto. Qed.
  Lemma or_left : ~ (A \/ B) -> A -> False. Proof. tauto. Qed.
  Lemma or_right : ~ (A \/ B) -> B -> False. Proof. tauto. Qed.
  Lemma or_both : A \/ B -> ~ A -> ~ B -> False. Proof. tauto. Qed.
  Lemma implies_left : ~ (A -> B) -> ~ A -> False. Proof. tauto. Qed.
  Lemma implies_right : ~ (A -> B) -> B -> False. Proof. tauto. Qed.
  Lemma implies_both : (A -> B) -> A -> ~ B -> False. Proof. tauto. Qed.
  Lemma iff_left : (A <-> B) -> A -> ~ B -> False. Proof. tauto. Qed.
  Lemma iff_right : (A <-> B) -> ~ A -> B -> False. Proof. tauto. Qed.
  Lemma iff_both : ~ (A <-> B) -> A -> B -> False. Proof. tauto. Qed.
  Lemma iff_neither : ~ (A <-> B) -> ~ A -> ~ B -> False. Proof. tauto. Qed.
End Connectives.

Ltac cases := unfold ite in *; repeat destruct excluded_middle_informative.

Lemma ite_true T (c : Prop) (a b : T) : c -> ite c a b = a.
Proof. cases; tauto. Qed.

Lemma ite_false T (c : Prop) (a b : T) : ~ c -> ite c a b = b.
Proof. cases; tauto. Qed.

Lemma floor_below x : ~ floor x <= x -> False.
Proof. simpl. destruct (base_Int_part x). lra. Qed.

Lemma floor_near x : ~ x < floor x + 1 -> False.
Proof. simpl. destruct (base_Int_part x). lra. Qed.

Lemma trichotomy (a b : R) : a <> b -> ~ a < b -> ~ a > b -> False.
Proof. lra. Qed.

Lemma nothing_between (a b : Int) : ~ a <= b -> ~ b + 1 <= a -> False.
Proof.
  destruct (as_integer a) as [y ->], (as_integer b) as [z ->]. simpl. rewrite <- plus_IZR.
  intros above%Rnot_le_lt%lt_IZR below%Rnot_le_lt%lt_IZR. lia.
Qed.

(** * Equality *)

Lemma congruent {S T} {f g : S -> T} {a b} : f = g -> a = b -> f a = g b.
Proof. congruence. Qed.

Lemma equal_of_iff (A B : Prop) : (A <-> B) -> A = B.
Proof. apply propositional_extensionality. Qed.

Lemma iff_of_equal {A B : Prop} : A = B -> (A <-> B).
Proof. now intros ->. Qed.

Lemma transport {A B : Prop} : A = B -> A -> B.
Proof. now intros ->. Qed.

(** * Products, which make a nonlinear step linear *)

Lemma zero_times p q : 0 = p -> 0 = p * q.
Proof. intros <-. lra. Qed.

Lemma square p : 0 <= p * p.
Proof. apply Rle_0_sqr. Qed.

Lemma by_sign p : (0 < p -> False) -> (0 = p -> False) -> (0 < - p -> False) -> False.
Proof. intros ? ? below. destruct (Rtotal_order 0 p) as [|[|]]; auto. apply below. lra. Qed.

(** * The kernel's words mean what Statements.v writes for them *)

Lemma ratio_word a b : ite (b > 0) (a * exp (-1 * ln b)) (a / b) = a / b.
Proof. cases; trivial. replace (-1 * ln b) with (- ln b) by lra. now rewrite exp_Ropp, exp_ln. Qed.

Lemma root_word b : ite (b > 0) (exp (1 / 2 * ln b)) (sqrt b) = sqrt b.
Proof. cases; trivial. rewrite <- Rpower_sqrt by assumption. unfold Rpower. f_equal. lra. Qed.

Lemma power_word b a (c : Prop) : ite c (power b a) (power b a) = power b a.
Proof. now cases. Qed.

Lemma least_word a b : ite (a <= b) a b = Rmin a b.
Proof. unfold Rmin. destruct Rle_dec; cases; tauto. Qed.

Lemma greatest_word a b : ite (a <= b) b a = Rmax a b.
Proof. unfold Rmax. destruct Rle_dec; cases; tauto. Qed.

Lemma exists_word T (A : T -> Prop) : (~ forall x, ~ A x) = exists x, A x.
Proof. apply equal_of_iff. split; [apply not_all_not_ex|firstorder]. Qed.

Lemma ceiling_word x : int_mul (integer (-1)) (floor (-1 * x)) = ceiling x.
Proof. unfold ceiling. do 2 f_equal. lra. Qed.

Ltac each_argument := repeat (apply functional_extensionality; intro).
Ltac by_logic := apply equal_of_iff; pose proof R1_neq_R0; intuition.
