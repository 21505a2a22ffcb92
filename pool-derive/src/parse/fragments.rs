//! Expressions that arrive through `macro_rules!`.

use syn::Expr;
use syn::visit_mut::{self, VisitMut};

/// Removes the invisible brackets around `$fragment`s. The compiler ignores them in a macro's output,
/// which would turn `2 * $size` into `2 * 1 + 2`; without them, `syn` prints real ones where needed.
pub struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Group(group) = expr {
            *expr = std::mem::replace(&mut group.expr, Expr::PLACEHOLDER);
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
