<feature_model name="m"><meta><data name="description">d</data><data name="x">y</data></meta>
<feature_tree>
:r R (r)
	:m A (x)(a)
		:g (g) [1,*]
			: B
			: A (b)
	:o C(c)
	:g [0,1]
		:o D
</feature_tree><constraints>
c1: ~a or B <!-- one -->
c2: c OR ~D or b
</constraints></feature_model>
