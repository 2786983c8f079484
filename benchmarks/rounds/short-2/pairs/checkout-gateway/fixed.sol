// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ICheckoutHook {
    function onCheckout(address payer, address merchant, uint256 amount, bytes calldata data) external;
}

contract CheckoutGateway {
    uint256 public constant FEE_BPS = 50;
    IERC20 public immutable token;
    address public immutable treasury;
    mapping(address => uint256) public earnings;
    mapping(bytes32 => bool) public paid;

    event Paid(address indexed payer, address indexed merchant, bytes32 orderId, uint256 amount);

    constructor(IERC20 token_, address treasury_) {
        token = token_;
        treasury = treasury_;
    }

    function checkout(address merchant, bytes32 orderId, uint256 amount, address hook, bytes calldata data) external {
        require(merchant != address(0) && amount > 0, "order");
        bytes32 key = keccak256(abi.encode(msg.sender, merchant, orderId));
        require(!paid[key], "paid");
        paid[key] = true;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        uint256 fee = (amount * FEE_BPS) / 10_000;
        earnings[treasury] += fee;
        earnings[merchant] += amount - fee;
        emit Paid(msg.sender, merchant, orderId, amount);
        if (hook != address(0)) {
            ICheckoutHook(hook).onCheckout(msg.sender, merchant, amount, data);
        }
    }

    function withdraw(address to) external {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        require(token.transfer(to, amount), "transfer");
    }
}
