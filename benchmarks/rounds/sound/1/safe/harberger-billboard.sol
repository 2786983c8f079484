// SPDX-License-Identifier: MIT
// Self-assessed billboard. The holder pays 10% a year of their own price to the town.
// Anyone may force a sale at that price, and a holder whose tax deposit runs out loses the board.

pragma solidity ^0.8.20;

contract HarbergerBillboard {
    address public immutable town;
    address public holder;
    uint256 public price;
    uint256 public deposit;
    uint256 public taxedAt;
    bytes32 public advert;
    mapping(address => uint256) public owed;

    constructor() { town = msg.sender; }

    function collectTax() public {
        uint256 period = 3650 days;
        uint256 due = (price * (block.timestamp - taxedAt) + period - 1) / period;
        taxedAt = block.timestamp;
        if (due >= deposit) {
            due = deposit;
            holder = address(0); price = 0; advert = 0;
        }
        deposit -= due;
        owed[town] += due;
    }

    function buy(uint256 maxPrice, uint256 newPrice, bytes32 ad) external payable {
        collectTax();
        require(price <= maxPrice, "price moved");
        require(newPrice >= 0.01 ether && newPrice <= 1e27, "bad price");
        require(msg.value >= price + newPrice / 100, "deposit too small");
        owed[holder] += price + deposit;
        deposit = msg.value - price;
        holder = msg.sender; price = newPrice; advert = ad;
    }

    function topUp() external payable {
        collectTax();
        require(msg.sender == holder, "not holder");
        deposit += msg.value;
    }

    function abandon() external {
        collectTax();
        require(msg.sender == holder, "not holder");
        owed[msg.sender] += deposit;
        deposit = 0; holder = address(0); price = 0; advert = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
