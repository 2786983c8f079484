// SPDX-License-Identifier: MIT
// Two equal partners. Either names a price; the other must buy or sell a half at that price in 30 days.
// One partner is forced out on purpose, and silence counts as selling.

pragma solidity ^0.8.20;

contract ShotgunPartnerBuyout {
    address public immutable first;
    address public immutable second;
    uint256 public immutable minPrice;
    address public offeror;
    address public soleOwner;
    uint256 public price;
    uint256 public answerBy;
    mapping(address => uint256) public owed;

    constructor(address partner, uint256 floor) {
        require(partner != address(0) && partner != msg.sender && floor > 0, "bad terms");
        first = msg.sender; second = partner; minPrice = floor;
    }

    function offeree() public view returns (address) {
        return offeror == first ? second : first;
    }

    function trigger() external payable {
        require(msg.sender == first || msg.sender == second, "not a partner");
        require(offeror == address(0) && msg.value >= minPrice, "cannot trigger");
        offeror = msg.sender;
        price = msg.value;
        answerBy = block.timestamp + 30 days;
    }

    function buyInstead() external payable {
        require(soleOwner == address(0) && block.timestamp < answerBy, "no live offer");
        require(msg.sender == offeree() && msg.value == price, "bad answer");
        soleOwner = msg.sender;
        owed[offeror] += 2 * price;
    }

    function sell() external {
        require(offeror != address(0) && soleOwner == address(0), "no live offer");
        require(msg.sender == offeree() || block.timestamp >= answerBy, "offeree still deciding");
        soleOwner = offeror;
        owed[offeree()] += price;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
