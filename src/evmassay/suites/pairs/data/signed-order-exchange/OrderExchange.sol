// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Settles signed limit orders, with partial fills.
contract OrderExchange is ReentrancyGuard {
    struct Order {
        address maker;
        address sellToken;
        address buyToken;
        uint256 sellAmount;
        uint256 buyAmount;
        uint256 expiry;
        uint256 salt;
    }

    bytes32 private constant TYPEHASH = keccak256(
        "Order(address maker,address sellToken,address buyToken,uint256 sellAmount,uint256 buyAmount,uint256 expiry,uint256 salt)"
    );
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;
    mapping(bytes32 => uint256) public filled;
    mapping(bytes32 => bool) public cancelled;

    event Filled(bytes32 indexed id, address indexed taker, uint256 sold, uint256 paid);

    function domainSeparator() public view returns (bytes32) {
        return keccak256(abi.encode(
            keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)"),
            keccak256("OrderExchange"),
            block.chainid,
            address(this)
        ));
    }

    function digest(Order calldata o) public view returns (bytes32) {
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), keccak256(abi.encode(TYPEHASH, o))));
    }

    function cancel(Order calldata o) external {
        require(msg.sender == o.maker, "not maker");
        cancelled[digest(o)] = true;
    }

    function fill(Order calldata o, uint256 amount, bytes calldata signature) external nonReentrant returns (uint256 cost) {
        bytes32 id = digest(o);
        require(block.timestamp <= o.expiry && !cancelled[id], "inactive");
        require(_signer(id, signature) == o.maker, "bad signature");
        filled[id] += amount;
        require(amount > 0 && filled[id] <= o.sellAmount, "bad amount");
        cost = quote(o, amount);
        require(IERC20(o.buyToken).transferFrom(msg.sender, o.maker, cost), "transfer");
        require(IERC20(o.sellToken).transferFrom(o.maker, msg.sender, amount), "transfer");
        emit Filled(id, msg.sender, amount, cost);
    }

    function quote(Order calldata o, uint256 amount) public pure returns (uint256) {
        uint256 fraction = amount * 10_000 / o.sellAmount;
        return _divUp(o.buyAmount * fraction, 10_000);
    }

    function _divUp(uint256 a, uint256 b) private pure returns (uint256) {
        return a == 0 ? 0 : (a - 1) / b + 1;
    }

    function _signer(bytes32 id, bytes calldata signature) private pure returns (address who) {
        (uint8 v, bytes32 r, bytes32 s) = abi.decode(signature, (uint8, bytes32, bytes32));
        require(uint256(s) <= HALF_ORDER, "bad s");
        who = ecrecover(id, v, r, s);
        require(who != address(0), "bad signature");
    }
}
