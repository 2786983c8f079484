// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract EtherRedemptionQueue {
    struct Request {
        address account;
        uint256 amount;
    }

    IERC20 public immutable receipt;
    address public immutable operator;
    Request[] public queue;
    uint256 public head;
    uint256 public liquidity;
    mapping(address => uint256) public claimable;

    event Queued(uint256 indexed id, address indexed account, uint256 amount);

    constructor(IERC20 receipt_) {
        receipt = receipt_;
        operator = msg.sender;
    }

    function supply() external payable {
        liquidity += msg.value;
    }

    function redeem(uint256 amount) external {
        require(amount >= 0.01 ether, "minimum");
        require(receipt.transferFrom(msg.sender, address(this), amount), "transfer");
        queue.push(Request(msg.sender, amount));
        emit Queued(queue.length - 1, msg.sender, amount);
    }

    function process(uint256 count) external {
        for (; count > 0 && head < queue.length; count--) {
            Request memory r = queue[head];
            if (r.amount > liquidity) break;
            head++;
            liquidity -= r.amount;
            require(receipt.transfer(operator, r.amount), "transfer");
            claimable[r.account] += r.amount;
        }
    }

    function claim(address to) external {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
