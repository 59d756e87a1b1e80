//! Solves equations with a symmetric, positive definite matrix, by splitting it into a triangle and its transpose.

/// The lower triangle. Row `i` has `i + 1` numbers.
#[derive(Clone, Debug)]
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Takes the lower triangle of the matrix, row by row.
    pub(super) fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(index);
            let (left, diagonal) = rest[0].split_at_mut(index);
            substitute_forward(above, left);
            diagonal[0] = (diagonal[0] - dot(left, left)).sqrt();
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `right`.
    pub(super) fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        substitute_forward(&self.0, &mut right);
        for (index, row) in self.0.iter().enumerate().rev() {
            let solved = right[index] / row[index];
            right[index] = solved;
            for (value, factor) in right[..index].iter_mut().zip(row) {
                *value -= factor * solved;
            }
        }
        right
    }

    /// The variance of a weighted sum, if the matrix is the inverse of its terms' covariance.
    pub(super) fn variance(&self, mut weights: Vec<f64>) -> f64 {
        substitute_forward(&self.0, &mut weights);
        dot(&weights, &weights)
    }
}

fn substitute_forward(triangle: &[Vec<f64>], right: &mut [f64]) {
    for (index, row) in triangle.iter().enumerate() {
        right[index] = (right[index] - dot(&row[..index], right)) / row[index];
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_solves_a_textbook_example() {
        let matrix = Cholesky::new(vec![vec![4.0], vec![12.0, 37.0], vec![-16.0, -43.0, 98.0]]);
        assert_eq!(matrix.0, [&[2.0][..], &[6.0, 1.0], &[-8.0, 5.0, 3.0]]);
        assert_eq!(matrix.solve(vec![-20.0, -43.0, 192.0]), [1.0, 2.0, 3.0]);
        assert_eq!(matrix.variance(vec![-20.0, -43.0, 192.0]), 470.0);
    }
}
