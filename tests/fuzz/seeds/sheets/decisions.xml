<configuration><feature name="A" manual="selected"/><feature name="B" automatic="unselected"><attribute/></feature></configuration>
