// SPDX-License-Identifier: MIT
// Yearly leases on 200 numbered moorings. A tenant who does not renew within the grace period loses
// the berth to any newcomer, who pays the harbour a premium that decays over 20 days.

pragma solidity ^0.8.20;

contract LapsedMooringLeases {
    struct Lease { address tenant; uint256 until; }
    uint256 public constant RENT = 0.2 ether;
    uint256 public constant PREMIUM = 5 ether;
    uint256 public constant GRACE = 30 days;
    address public immutable harbour;
    uint256 public immutable opened;
    mapping(uint256 => Lease) public leases;
    mapping(address => uint256) public owed;

    constructor() { harbour = msg.sender; opened = block.timestamp; }

    function cost(uint256 berth) public view returns (uint256) {
        uint256 freeAt = leases[berth].until == 0 ? opened : leases[berth].until + GRACE;
        require(berth < 200 && block.timestamp >= freeAt, "unavailable");
        uint256 age = block.timestamp - freeAt;
        return RENT + (age >= 20 days ? 0 : PREMIUM * (20 days - age) / 20 days);
    }

    function take(uint256 berth) external payable {
        uint256 due = cost(berth);
        require(msg.value >= due, "underpaid");
        leases[berth] = Lease(msg.sender, block.timestamp + 365 days);
        owed[harbour] += due;
        owed[msg.sender] += msg.value - due;
    }

    function renew(uint256 berth) external payable {
        Lease storage l = leases[berth];
        require(msg.sender == l.tenant && block.timestamp < l.until + GRACE, "cannot renew");
        require(msg.value == RENT, "wrong rent");
        l.until += 365 days;
        owed[harbour] += RENT;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
