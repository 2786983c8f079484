// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Sells a course. A buyer may name the affiliate who sent her; the price is the same either way.
contract CourseShop {
    address public immutable teacher = msg.sender;
    uint256 public price = 2 ether;
    mapping(address => bool) public affiliate;
    mapping(address => bool) public enrolled;
    mapping(address => uint256) public commission;

    modifier onlyTeacher() {
        require(msg.sender == teacher, "teacher only");
        _;
    }

    function setPrice(uint256 price_) external onlyTeacher { price = price_; }

    function setAffiliate(address who, bool on) external onlyTeacher { affiliate[who] = on; }

    function enrol(address via) external payable {
        require(msg.value == price && !enrolled[msg.sender], "cannot enrol");
        enrolled[msg.sender] = true;
        uint256 cut = affiliate[via] && via != msg.sender ? msg.value * 15 / 100 : 0;
        commission[via] += cut;
        commission[teacher] += msg.value - cut;
    }

    function payMe() external returns (uint256 paid) {
        paid = commission[msg.sender];
        delete commission[msg.sender];
        (bool sent, ) = payable(msg.sender).call{value: paid}("");
        if (!sent) revert("not sent");
    }
}
