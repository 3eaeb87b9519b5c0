(** What Base.v asks of a setting can be met, so the claims are not true for want of one.
    This says nothing of a claim's own premises, such as IndependentDraws. *)

From SplitIndex Require Import Rules.

Definition fair_coin : Distribution bool.
Proof.
  refine {| mean f := (f true + f false) / 2 |}; [intros; lra|intros; lra|].
  intros f _ sign. generalize (sign true), (sign false). lra.
Defined.

Definition coin_setting : Setting := {|
  Point := bool;
  Hyp := bool -> bool;
  Outcome := bool;
  P := fair_coin;
  chance := fair_coin;
  some_hypothesis := fun x => x
|}.

Theorem a_setting_exists : exists (setting : Setting) (A : Point -> Prop), probability A = 1 / 2.
Proof.
  exists coin_setting, (fun x => x = true). unfold probability; simpl.
  rewrite ite_true, ite_false by easy. lra.
Qed.
