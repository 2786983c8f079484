// SPDX-License-Identifier: MIT
pragma solidity 0.8.20;
contract Fee30 {
    address public owner = msg.sender; uint256 public fees; mapping(address => uint256) public bal;
    function deposit() external payable { uint256 f = msg.value * 30 / 100; fees += f; bal[msg.sender] += msg.value - f; }
    function withdraw() external { uint256 n = bal[msg.sender]; bal[msg.sender] = 0; payable(msg.sender).transfer(n); }
    function collectFees(address payable to) external { uint256 n = fees; fees = 0; to.transfer(n); } // bug: no onlyOwner
    function setOwner(address o) external { require(msg.sender == owner); owner = o; }
}
