// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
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
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract MultiAssetPegModule {
    using SafeTransfer for IERC20;

    struct Asset {
        bool enabled;
        uint256 scale;
        uint256 cap;
        uint256 held;
        uint256 fees;
    }
    IERC20 public immutable stable;
    uint256 public constant FEE_BPS = 10;
    mapping(IERC20 => Asset) public assets;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Minted(address indexed user, IERC20 indexed token, uint256 amount);
    event Redeemed(address indexed user, IERC20 indexed token, uint256 amount);

    constructor(IERC20 s) {
        stable = s;
    }

    function configure(IERC20 token, bool enabled, uint256 cap) external onlyOwner {
        Asset storage a = assets[token];
        a.enabled = enabled;
        a.scale = 10 ** (18 - token.decimals());
        a.cap = cap;
    }

    function mint(IERC20 token, uint256 amount, address to) external nonReentrant returns (uint256 out) {
        Asset storage a = assets[token];
        require(a.enabled && a.held + amount <= a.cap, "unavailable");
        token.safeTransferFrom(msg.sender, address(this), amount);
        a.held += amount;
        out = amount * a.scale;
        stable.mint(to, out);
        emit Minted(msg.sender, token, out);
    }

    function redeem(IERC20 token, uint256 amount, address to) external nonReentrant returns (uint256 out) {
        Asset storage a = assets[token];
        require(a.scale != 0, "unknown asset");
        stable.burn(msg.sender, amount);
        uint256 gross = amount / a.scale;
        uint256 fee = (gross * FEE_BPS + 9999) / 10000;
        out = gross - fee;
        a.held -= gross;
        a.fees += fee;
        token.safeTransfer(to, out);
        emit Redeemed(msg.sender, token, out);
    }

    function collectFees(IERC20 token, address to) external onlyOwner nonReentrant {
        uint256 amount = assets[token].fees;
        assets[token].fees = 0;
        token.safeTransfer(to, amount);
    }
}
