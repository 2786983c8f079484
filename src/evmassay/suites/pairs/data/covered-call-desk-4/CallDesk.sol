// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Physically settled covered calls written through signed off-chain quotes.
contract CallDesk {
    using SafeERC20 for IERC20;

    struct Quote {
        address writer;
        uint256 size;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        uint256 validUntil;
        uint256 nonce;
    }

    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strike;
        uint256 expiry;
    }

    bytes32 private constant DOMAIN_TYPEHASH = keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant QUOTE_TYPEHASH = keccak256(
        "Quote(address writer,uint256 size,uint256 strike,uint256 premium,uint256 expiry,uint256 validUntil,uint256 nonce)"
    );

    IERC20 public immutable underlying;
    IERC20 public immutable cash;

    uint256 public nextId = 1;
    mapping(uint256 => Option) public options;
    mapping(uint256 => address) public approved;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;
    mapping(address => uint256) public cashOwed;

    event Written(uint256 indexed id, address indexed writer, address indexed holder);
    event Moved(uint256 indexed id, address indexed from, address indexed to);

    constructor(IERC20 underlying_, IERC20 cash_) {
        underlying = underlying_;
        cash = cash_;
    }

    function digest(Quote calldata q) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("CallDesk"), block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(QUOTE_TYPEHASH, q))));
    }

    function buy(Quote calldata q, uint8 v, bytes32 r, bytes32 s) external returns (uint256 id) {
        require(block.timestamp <= q.validUntil && block.timestamp < q.expiry, "quote expired");
        require(q.writer != address(0) && ecrecover(digest(q), v, r, s) == q.writer, "bad signature");
        require(!nonceUsed[q.writer][q.nonce], "nonce used");
        nonceUsed[q.writer][q.nonce] = true;
        id = nextId++;
        options[id] = Option(q.writer, msg.sender, q.size, q.strike, q.expiry);
        cashOwed[q.writer] += q.premium;
        cash.safeTransferFrom(msg.sender, address(this), q.premium);
        underlying.safeTransferFrom(q.writer, address(this), q.size);
        emit Written(id, q.writer, msg.sender);
    }

    function cancelQuote(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function approve(uint256 id, address spender) external {
        require(options[id].holder == msg.sender, "not holder");
        approved[id] = spender;
    }

    function transferOption(uint256 id, address to) external {
        Option storage o = options[id];
        require(o.holder != address(0) && to != address(0), "bad transfer");
        require(msg.sender == o.holder || msg.sender == approved[id], "not authorized");
        emit Moved(id, o.holder, to);
        o.holder = to;
    }

    function exercise(uint256 id) external {
        Option memory o = options[id];
        require(o.holder == msg.sender, "not holder");
        require(block.timestamp < o.expiry, "expired");
        delete options[id];
        uint256 cost = (o.size * o.strike + 1e18 - 1) / 1e18;
        cashOwed[o.writer] += cost;
        cash.safeTransferFrom(msg.sender, address(this), cost);
        underlying.safeTransfer(msg.sender, o.size);
    }

    function reclaim(uint256 id) external {
        Option memory o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(block.timestamp >= o.expiry, "still live");
        delete options[id];
        underlying.safeTransfer(msg.sender, o.size);
    }

    function collect() external {
        uint256 amount = cashOwed[msg.sender];
        cashOwed[msg.sender] = 0;
        cash.safeTransfer(msg.sender, amount);
    }
}
