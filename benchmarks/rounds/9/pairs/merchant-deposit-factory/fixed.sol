// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract PaymentInbox {
    using SafeTransfer for IERC20;

    address public immutable factory;

    constructor() {
        factory = msg.sender;
    }

    function forward(IERC20 token, address to, address feeTo, uint256 feeBps) external returns (uint256 net) {
        require(msg.sender == factory, "not factory");
        uint256 amount = token.balanceOf(address(this));
        uint256 fee = amount * feeBps / 10_000;
        net = amount - fee;
        if (fee > 0) token.safeTransfer(feeTo, fee);
        token.safeTransfer(to, net);
    }
}

/// @notice Gives each invoice an address that customers can pay before it is deployed.
contract CheckoutFactory {
    uint256 public constant FEE_BPS = 25;
    address public feeCollector;
    mapping(address => address) public merchantOf;
    mapping(address => address) public payoutOf;

    event Deployed(address indexed merchant, bytes32 indexed invoice, address inbox);
    event Settled(address indexed inbox, address indexed token, uint256 amount);

    constructor(address collector) {
        require(collector != address(0), "zero");
        feeCollector = collector;
    }

    function setFeeCollector(address next) external {
        require(msg.sender == feeCollector && next != address(0), "not allowed");
        feeCollector = next;
    }

    function setPayout(address payout) external {
        payoutOf[msg.sender] = payout;
    }

    function inboxFor(address merchant, bytes32 invoice) external view returns (address) {
        bytes32 codeHash = keccak256(type(PaymentInbox).creationCode);
        bytes32 digest = keccak256(abi.encodePacked(bytes1(0xff), address(this), _salt(merchant, invoice), codeHash));
        return address(uint160(uint256(digest)));
    }

    function deploy(bytes32 invoice) external returns (address inbox) {
        inbox = address(new PaymentInbox{salt: _salt(msg.sender, invoice)}());
        merchantOf[inbox] = msg.sender;
        emit Deployed(msg.sender, invoice, inbox);
    }

    function settle(address inbox, IERC20 token) external {
        require(merchantOf[inbox] == msg.sender, "not merchant");
        address to = payoutOf[msg.sender];
        if (to == address(0)) to = msg.sender;
        uint256 net = PaymentInbox(inbox).forward(token, to, feeCollector, FEE_BPS);
        emit Settled(inbox, address(token), net);
    }

    function _salt(address merchant, bytes32 invoice) internal view returns (bytes32) {
        require(merchant != address(0), "zero");
        return keccak256(abi.encode(block.chainid, merchant, invoice));
    }
}
